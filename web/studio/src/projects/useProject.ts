import { useQuery } from "@tanstack/react-query";
import { projectsQuery } from "../api/queries";

export const useProject = (project: number) => useQuery(projectsQuery).data?.find(({ id }) => id === project);
