export { PlaybookView } from "../playbook/PlaybookView";
export { NewProjectView, SettingsView } from "../projects/SettingsView";
export { AddSheetView, ImportAgainView } from "../sheets/ImportViews";
export { SourceView } from "../sheets/SourceView";
