import * as Menu from "@radix-ui/react-dropdown-menu";
import { Check, ChevronsUpDown, Plus } from "lucide-react";
import { Link } from "wouter";
import type { Api } from "../api/types";
import { FleetButton } from "../fleet/FleetButton";
import { chooseLanguage, LANGUAGES, useWords } from "../i18n";
import { ModelButton } from "../model/ModelButton";
import { paths } from "./paths";
import type { Place } from "./Routes";

export function TopBar({ projects, project, sheet }: Place & { projects: Api["Project"][] }) {
  const { t, language } = useWords();
  return (
    <header className="top-bar">
      <Link to="/" className="brand" aria-label="Rowcall">
        <img src="/logo.svg" alt="" width={28} height={28} />
        <span className="brand-name">Rowcall</span>
      </Link>
      {project && (
        <Switcher
          label={t("shell.switchProject")}
          current={project}
          choices={projects.map(({ id, name }) => ({ id, name, to: paths.project(id) }))}
          add={{ name: t("welcome.create"), to: paths.newProject }}
        />
      )}
      {project && sheet && (
        <Switcher
          label={t("shell.switchSheet")}
          current={sheet}
          choices={project.sheets.map((each) => ({ id: each.id, name: each.name, to: paths.home(each) }))}
          add={{ name: t("project.addSheet"), to: paths.addSheet(project.id) }}
        />
      )}
      <ModelButton />
      <FleetButton />
      <fieldset className="segments languages" aria-label={t("shell.language")}>
        {LANGUAGES.map(([code, short, name]) => (
          <button
            key={code}
            type="button"
            title={name}
            aria-pressed={code === language}
            onClick={() => chooseLanguage(code)}
          >
            {short}
          </button>
        ))}
      </fieldset>
    </header>
  );
}

type Destination = { name: string; to: string };
type SwitcherProps = {
  label: string;
  current: { id: number; name: string };
  choices: (Destination & { id: number })[];
  add: Destination;
};

function Switcher({ label, current, choices, add }: SwitcherProps) {
  return (
    <Menu.Root modal={false}>
      <Menu.Trigger className="switcher" aria-label={`${label}: ${current.name}`}>
        <span className="clip">{current.name}</span>
        <ChevronsUpDown aria-hidden />
      </Menu.Trigger>
      <Menu.Content className="menu" align="start" sideOffset={4} collisionPadding={8}>
        {choices.map(({ id, name, to }) => (
          <Menu.Item key={id} asChild>
            <Link to={to} className="menu-item" aria-current={id === current.id}>
              <span className="clip">{name}</span>
              {id === current.id && <Check aria-hidden />}
            </Link>
          </Menu.Item>
        ))}
        <Menu.Separator className="menu-rule" />
        <Menu.Item asChild>
          <Link to={add.to} className="menu-item">
            {add.name}
            <Plus aria-hidden />
          </Link>
        </Menu.Item>
      </Menu.Content>
    </Menu.Root>
  );
}
