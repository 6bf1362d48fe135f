import { lazy } from "react";
import { Route, Switch } from "wouter";
import type { Api } from "../api/types";
import { CasesView } from "../cases/CasesView";
import { DashboardView } from "../dashboard/DashboardView";
import { useWords } from "../i18n";
import { ProjectView } from "../projects/ProjectView";
import { WelcomeView } from "../projects/WelcomeView";
import { ResultView } from "../result/ResultView";
import { ApprovalsView } from "../review/ApprovalsView";
import { QueueView, ReviewView } from "../review/ReviewView";
import { ComparisonView } from "../runs/ComparisonView";
import { HistoryView } from "../runs/HistoryView";
import { MatrixView } from "../runs/MatrixView";
import { LatestRunView, RunView } from "../runs/RunView";
import { LinkButton } from "../ui/Button";
import { Page } from "../ui/Page";
import { Empty } from "../ui/states";
import { paths } from "./paths";

// Setting up is rare, so its script is not part of the morning's first load.
const setUp = () => import("./setUpViews");
const NewProjectView = lazy(async () => ({ default: (await setUp()).NewProjectView }));
const SettingsView = lazy(async () => ({ default: (await setUp()).SettingsView }));
const AddSheetView = lazy(async () => ({ default: (await setUp()).AddSheetView }));
const ImportAgainView = lazy(async () => ({ default: (await setUp()).ImportAgainView }));
const PlaybookView = lazy(async () => ({ default: (await setUp()).PlaybookView }));
const SourceView = lazy(async () => ({ default: (await setUp()).SourceView }));

const teach = () => import("./teachingViews");
const QuestionsView = lazy(async () => ({ default: (await teach()).QuestionsView }));
const QuestionView = lazy(async () => ({ default: (await teach()).QuestionView }));
const QuestionRoutineView = lazy(async () => ({ default: (await teach()).QuestionRoutineView }));
const AnsweredView = lazy(async () => ({ default: (await teach()).AnsweredView }));
const RoutinesView = lazy(async () => ({ default: (await teach()).RoutinesView }));
const RoutineView = lazy(async () => ({ default: (await teach()).RoutineView }));
const DataRowsView = lazy(async () => ({ default: (await teach()).DataRowsView }));

const guard = () => import("./releaseViews");
const VersionsView = lazy(async () => ({ default: (await guard()).VersionsView }));
const GoldenView = lazy(async () => ({ default: (await guard()).GoldenView }));
const ReleaseView = lazy(async () => ({ default: (await guard()).ReleaseView }));
const BrokenView = lazy(async () => ({ default: (await guard()).BrokenView }));

/** Where the address points. */
export type Place = { project?: Api["Project"]; sheet?: Api["Sheet"] };

export function Routes({ projects, project, sheet }: Place & { projects: Api["Project"][] }) {
  if (project && sheet) return <SheetRoutes sheet={sheet} />;
  if (project) return <ProjectRoutes project={project} />;
  return (
    <Switch>
      <Route path="/">
        <WelcomeView projects={projects} />
      </Route>
      <Route path={paths.newProject}>
        <NewProjectView />
      </Route>
      <Route component={NotFound} />
    </Switch>
  );
}

function ProjectRoutes({ project }: { project: Api["Project"] }) {
  return (
    <Switch>
      <Route path={paths.project(project.id)}>
        <ProjectView project={project} />
      </Route>
      <Route path={paths.settings(project.id)}>
        <SettingsView project={project} />
      </Route>
      <Route path={paths.addSheet(project.id)}>
        <AddSheetView project={project} />
      </Route>
      <Route component={NotFound} />
    </Switch>
  );
}

function SheetRoutes({ sheet }: { sheet: Api["Sheet"] }) {
  return (
    <Switch>
      <Route path={paths.cases(sheet)}>
        <CasesView sheet={sheet} />
      </Route>
      <Route path={paths.dashboard(sheet)}>
        <DashboardView sheet={sheet} />
      </Route>
      <Route path={paths.queue(sheet)}>
        <QueueView sheet={sheet} />
      </Route>
      <Route path={paths.approvals(sheet)}>
        <ApprovalsView sheet={sheet} />
      </Route>
      <Route path={paths.questions(sheet)}>
        <QuestionsView sheet={sheet} />
      </Route>
      <Route path="/projects/:project/sheets/:sheet/review/questions/:id">
        {({ id }) => <QuestionView sheet={sheet} id={id} />}
      </Route>
      <Route path="/projects/:project/sheets/:sheet/review/questions/:id/routine/:showing?">
        {({ id, showing }) => <QuestionRoutineView sheet={sheet} id={id} showing={showing} />}
      </Route>
      <Route path="/projects/:project/sheets/:sheet/review/answered/:runs?">
        {({ runs }) => <AnsweredView sheet={sheet} ids={runs?.split("-").map(Number) ?? []} />}
      </Route>
      <Route path="/projects/:project/sheets/:sheet/review/:run/:position">
        {({ run, position }) => <ReviewView sheet={sheet} run={Number(run)} position={Number(position)} />}
      </Route>
      <Route path="/projects/:project/sheets/:sheet/history/:before/:after">
        {({ before, after }) => <ComparisonView sheet={sheet} before={Number(before)} after={Number(after)} />}
      </Route>
      <Route path={paths.playbook(sheet)}>
        <PlaybookView sheet={sheet} />
      </Route>
      <Route path={paths.routines(sheet)}>
        <RoutinesView sheet={sheet} />
      </Route>
      <Route path="/projects/:project/sheets/:sheet/playbook/routine/:showing?">
        {({ showing }) => <RoutineView sheet={sheet} showing={showing} />}
      </Route>
      <Route path={paths.data(sheet)}>
        <DataRowsView sheet={sheet} />
      </Route>
      <Route path={paths.versions(sheet)}>
        <VersionsView sheet={sheet} />
      </Route>
      <Route path={paths.golden(sheet)}>
        <GoldenView sheet={sheet} />
      </Route>
      <Route path={paths.release(sheet)}>
        <ReleaseView sheet={sheet} />
      </Route>
      <Route path={paths.broken(sheet)}>
        <BrokenView sheet={sheet} />
      </Route>
      <Route path={paths.source(sheet)}>
        <SourceView sheet={sheet} />
      </Route>
      <Route path={paths.importAgain(sheet)}>
        <ImportAgainView sheet={sheet} />
      </Route>
      <Route path={paths.history(sheet)}>
        <HistoryView sheet={sheet} />
      </Route>
      <Route path={paths.latestRun(sheet)}>
        <LatestRunView sheet={sheet} />
      </Route>
      <Route path="/projects/:project/sheets/:sheet/runs/matrix/:runs">
        {({ runs }) => <MatrixView sheet={sheet} ids={runs.split("-").map(Number)} />}
      </Route>
      <Route path="/projects/:project/sheets/:sheet/runs/:run">
        {({ run }) => <RunView sheet={sheet} id={Number(run)} />}
      </Route>
      <Route path="/projects/:project/sheets/:sheet/runs/:run/cases/:position">
        {({ run, position }) => <ResultView sheet={sheet} run={Number(run)} position={Number(position)} />}
      </Route>
      <Route component={NotFound} />
    </Switch>
  );
}

function NotFound() {
  const { t } = useWords();
  return (
    <Page title={t("shell.notFound")}>
      <Empty title={t("shell.notFoundHint")}>
        <LinkButton tone="primary" to="/">
          {t("common.toProjects")}
        </LinkButton>
      </Empty>
    </Page>
  );
}
