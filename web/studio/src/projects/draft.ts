import type { Api } from "../api/types";

/** A secret is `undefined` until the user touches it, which tells the server to keep the stored one. */
export type AccountDraft = {
  key: string;
  role: string;
  user: string;
  password?: string;
  totp?: string;
  stored?: Api["Account"];
};
export type ValueDraft = { key: string; name: string; value: string };

export type ProjectDraft = Pick<Api["Project"], "name" | "url" | "locale" | "any_order" | "accept_self_signed"> & {
  accounts: AccountDraft[];
  values: ValueDraft[];
  basicAuth: AccountDraft;
};

export const blankAccount = (key: string = crypto.randomUUID()): AccountDraft => ({ key, role: "", user: "" });
export const blankValue = (): ValueDraft => ({ key: crypto.randomUUID(), name: "", value: "" });

export const blankProject = (locale: string): ProjectDraft => ({
  name: "",
  url: "",
  locale,
  any_order: false,
  accept_self_signed: false,
  accounts: [blankAccount("first")],
  values: [],
  basicAuth: blankAccount("basic"),
});

const accountDraft = (stored: Api["Account"], index = 0) => ({
  key: String(index),
  role: stored.role,
  user: stored.user,
  stored,
});

export const draftOf = (project: Api["Project"]): ProjectDraft => ({
  ...project,
  accounts: project.accounts.map(accountDraft),
  values: Object.entries(project.values).map(([name, value]) => ({ key: name, name, value })),
  basicAuth: project.basic_auth ? accountDraft(project.basic_auth) : blankAccount("basic"),
});

export const isFilled = ({ role, user, password, totp }: AccountDraft) => Boolean(role || user || password || totp);

/** The server keeps secrets by user name, so a renamed account has none. */
export const storedFor = ({ stored, user }: AccountDraft) => (stored?.user === user.trim() ? stored : undefined);

const accountInput = ({ role, user, password, totp }: AccountDraft): Api["AccountInput"] => ({
  role: role.trim(),
  user: user.trim(),
  password: password || undefined,
  totp_secret: totp,
});

export const inputOf = (draft: ProjectDraft): Api["ProjectInput"] => ({
  name: draft.name,
  url: draft.url.trim(),
  locale: draft.locale,
  any_order: draft.any_order,
  accept_self_signed: draft.accept_self_signed,
  accounts: draft.accounts.filter(isFilled).map(accountInput),
  values: Object.fromEntries(draft.values.filter(({ name }) => name).map(({ name, value }) => [name.trim(), value])),
  basic_auth: isFilled(draft.basicAuth) ? accountInput(draft.basicAuth) : undefined,
});
