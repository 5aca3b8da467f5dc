/** A role as it reads in a sentence. */
export const roleName = (role: string): string => (role === "tpm" ? "TPM" : role);

const LIST = new Intl.ListFormat("en-GB");

export const listed = (items: Iterable<string>): string => LIST.format(items);
