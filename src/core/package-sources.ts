// What a project's sandboxes may download besides the usual registries. Only its default branch decides that.

export interface PackageSources {
  /** Only a Go project may reach Go's proxy: for well-known hosts, and for the modules that this lists. */
  goModules?: readonly string[] | undefined;
  /** URLs that count as if the operator had listed them. They never come from a repository. */
  listed?: readonly string[] | undefined;
}
