export { DataRowsView } from "../data/DataRowsView";
export { AnsweredView } from "../questions/AnsweredView";
export { QuestionsView } from "../questions/QuestionsView";
export { QuestionRoutineView, QuestionView } from "../questions/QuestionView";
export { RoutinesView, RoutineView } from "../routines/RoutinesView";
