import type { Api } from "../api/types";
import { newKey } from "../ui/newKey";

/** A secret is `undefined` until the user touches it, which tells the server to keep the stored one. */
export type AccountDraft = {
  key: string;
  role: string;
  user: string;
  password?: string;
  totp?: string;
  byHand?: boolean;
  stored?: Api["Account"];
};
/** `storedAs` is the name under which the server holds a secret's value. */
export type ValueDraft = { key: string; name: string; value: string; secret?: boolean; storedAs?: string };
export type EnvironmentDraft = Omit<Api["Environment"], "id"> & { key: string; id?: number };

export type ProjectDraft = Pick<
  Api["Project"],
  "name" | "url" | "locale" | "any_order" | "accept_self_signed" | "trusted_origins" | "conditions" | "keep_runs"
> & {
  environments: EnvironmentDraft[];
  accounts: AccountDraft[];
  values: ValueDraft[];
  basicAuth: AccountDraft;
};

export const blankAccount = (key: string = newKey()): AccountDraft => ({ key, role: "", user: "" });
export const blankValue = (): ValueDraft => ({ key: newKey(), name: "", value: "" });

export const SCREENS = {
  desktop: { width: 1440, height: 900, phone: false },
  phone: { width: 390, height: 844, phone: true },
};

export const environmentLike = ({ url, locale, conditions }: ProjectDraft): EnvironmentDraft => ({
  key: newKey(),
  name: "",
  url,
  locale,
  conditions,
});

export const valueDrafts = (values: Record<string, string>) =>
  Object.entries(values).map(([name, value]) => ({ key: name, name, value }));

export const valuesOf = (drafts: ValueDraft[]) =>
  Object.fromEntries(
    drafts.filter(({ name, secret }) => name && !secret).map(({ name, value }) => [name.trim(), value]),
  );

export const isRepeated = (drafts: ValueDraft[], name: string) =>
  name !== "" && drafts.filter((other) => other.name.trim() === name.trim()).length > 1;

export const blankProject = (locale: string): ProjectDraft => ({
  name: "",
  url: "",
  locale,
  any_order: false,
  accept_self_signed: false,
  trusted_origins: [],
  accounts: [blankAccount("first")],
  values: [],
  conditions: { viewport: SCREENS.desktop, read_only: false },
  environments: [],
  keep_runs: 20,
  basicAuth: blankAccount("basic"),
});

const accountDraft = (stored: Api["Account"], index = 0) => ({
  key: String(index),
  role: stored.role,
  user: stored.user,
  byHand: stored.by_hand,
  stored,
});

export const draftOf = (project: Api["Project"]): ProjectDraft => ({
  ...project,
  accounts: project.accounts.map(accountDraft),
  values: [
    ...valueDrafts(project.values),
    ...project.secrets.map((name) => ({ key: name, name, value: "", secret: true, storedAs: name })),
  ],
  environments: project.environments.map((environment) => ({ ...environment, key: String(environment.id) })),
  basicAuth: project.basic_auth ? accountDraft(project.basic_auth) : blankAccount("basic"),
});

export const isFilled = ({ role, user, password, totp }: AccountDraft) => Boolean(role || user || password || totp);

/** The server keeps secrets by user name, so a renamed account has none. */
export const storedFor = ({ stored, user }: AccountDraft) => (stored?.user === user.trim() ? stored : undefined);

const accountInput = ({ role, user, password, totp, byHand }: AccountDraft): Api["AccountInput"] => ({
  role: role.trim(),
  user: user.trim(),
  password: password || undefined,
  totp_secret: totp,
  by_hand: byHand,
});

const tidied = (entries: string[]) => entries.map((entry) => entry.trim()).filter(Boolean);

const conditionsInput = (conditions: Api["Conditions"]) => ({
  ...conditions,
  tags: conditions.tags && tidied(conditions.tags),
});

export const inputOf = (draft: ProjectDraft): Api["ProjectInput"] => ({
  name: draft.name,
  url: draft.url.trim(),
  locale: draft.locale,
  any_order: draft.any_order,
  accept_self_signed: draft.accept_self_signed,
  trusted_origins: tidied(draft.trusted_origins),
  accounts: draft.accounts.filter(isFilled).map(accountInput),
  values: valuesOf(draft.values),
  secrets: draft.values
    .filter(({ name, secret }) => name && secret)
    .map(({ name, value }) => ({ name, value: value || undefined })),
  conditions: conditionsInput(draft.conditions),
  environments: draft.environments.map(({ key: _, ...environment }) => ({
    ...environment,
    conditions: conditionsInput(environment.conditions),
  })),
  keep_runs: draft.keep_runs,
  basic_auth: isFilled(draft.basicAuth) ? accountInput(draft.basicAuth) : undefined,
});
