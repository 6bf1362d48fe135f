import "./shell.css";
import { useQuery } from "@tanstack/react-query";
import { Suspense, useEffect, useRef } from "react";
import { useLocation, useRoute } from "wouter";
import { projectsQuery } from "../api/queries";
import { useWords } from "../i18n";
import { Loaded, Loading, QueryProblem } from "../ui/states";
import { Rail } from "./Rail";
import { Routes } from "./Routes";
import { TopBar } from "./TopBar";

export function App() {
  const { t } = useWords();
  const [path] = useLocation();
  const projects = useQuery(projectsQuery);
  const [, inProject] = useRoute("/projects/:project/*?");
  const [, inSheet] = useRoute("/projects/:project/sheets/:sheet/*?");
  const project = projects.data?.find(({ id }) => String(id) === inProject?.project);
  const sheet = project?.sheets.find(({ id }) => String(id) === inSheet?.sheet);

  // A new view starts at its top, for the eye and for the keyboard.
  const main = useRef<HTMLElement>(null);
  const shownPath = useRef(path);
  useEffect(() => {
    if (shownPath.current === path) return;
    shownPath.current = path;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [path]);

  return (
    <div className={project ? "shell with-rail" : "shell"}>
      <a className="skip button primary" href="#view">
        {t("shell.skip")}
      </a>
      <TopBar projects={projects.data ?? []} project={project} sheet={sheet} />
      {project && <Rail project={project} sheet={sheet} />}
      {/* The key gives each address fresh state, so that a late reply for one sheet cannot paint over another. */}
      <main id="view" key={path} ref={main} tabIndex={-1}>
        {projects.isRefetchError && <QueryProblem query={projects} />}
        <Suspense fallback={<Loading />}>
          <Loaded query={projects}>{(all) => <Routes projects={all} project={project} sheet={sheet} />}</Loaded>
        </Suspense>
      </main>
    </div>
  );
}
