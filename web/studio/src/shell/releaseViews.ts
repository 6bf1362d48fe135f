export { GoldenView } from "../golden/GoldenView";
export { BrokenView } from "../heals/BrokenView";
export { ReleaseView } from "../release/ReleaseView";
export { VersionsView } from "../versions/VersionsView";
