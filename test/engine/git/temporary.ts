import { tree } from "../host/tree.ts";
import { TestRepository, type Files } from "./repository.ts";

/** One that lasts for a test, with these files in its first commit. */
export function repository(files: Files): TestRepository {
  return TestRepository.init(tree({})("my répo"), files);
}
