/** Gives undefined in place of an optional peer dependency that is not installed. */
export function ifInstalled<Module>(importing: Promise<Module>): Promise<Module | undefined> {
  return importing.catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ERR_MODULE_NOT_FOUND") return undefined;
    throw error;
  });
}
