// Which cudalens runs: the one that the setting names, else the one in this extension, else the one on PATH.
import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, isAbsolute, join, resolve } from "node:path";

export interface Surroundings {
  setting: string;
  extension: string;
  workspace?: string;
}

export type Choice = { program: string } | { problem: string };

const SUFFIX = process.platform === "win32" ? ".exe" : "";

/** Why the path is no program; undefined if it is one. */
function faultOf(path: string): string | undefined {
  try {
    if (statSync(path).isDirectory()) return "is a folder; name the program in it, bin/cudalens";
    accessSync(path, constants.X_OK);
    return undefined;
  } catch (failure) {
    return (failure as NodeJS.ErrnoException).code === "EACCES" ? "may not be run" : "does not exist";
  }
}

function firstProgram(paths: string[]): string | undefined {
  return paths.flatMap((path) => [path + SUFFIX, path]).find((path) => !faultOf(path));
}

/** Relative folders do not count, since they may be the workspace. */
function onPath(name: string): string[] {
  return (process.env.PATH ?? "").split(delimiter).filter(isAbsolute).map((folder) => join(folder, name));
}

export function chooseProgram({ setting, extension, workspace }: Surroundings): Choice {
  if (!setting) {
    const program = firstProgram([join(extension, "out/bundle/bin/cudalens"), ...onPath("cudalens")]);
    return program ? { program } : { problem: "This package of the extension holds no program, and there is no cudalens on PATH. " +
      "Install the .vsix whose name ends in linux-x64 or win32-x64, or set cudalens.path." };
  }
  const expanded = setting.replace(/^~(?=$|[/\\])/, () => homedir());
  const isName = basename(expanded) === expanded;
  const path = resolve(workspace ?? "/", expanded);
  const program = firstProgram(isName ? onPath(expanded) : [path]);
  const fault = isName ? `'${expanded}', which is not on PATH` : `'${path}', which ${faultOf(path)}`;
  return program ? { program } : { problem: `The setting cudalens.path names ${fault}. Correct it, or leave it empty.` };
}
