// Where each kind of manifest and lock file names a dependency that comes from no registry. Patterns stand in for
// parsers, since parsing a large YAML lock file would hold up the worker for seconds.
//
// They match only the fields that an installer fetches. A lock file also has home pages and funding links, which
// outsiders write, and a sandbox could spell out a message by choosing among those.

export interface ManifestKind {
  paths: RegExp;
  /** Narrows the search to these parts of the file. */
  within?: RegExp;
  /**
   * The group `git` is a repository, or `owner/name` on github.com. The group `spec` is a file, unless it is written
   * as npm and pip write a repository. A commit id anywhere in the match belongs to that repository.
   */
  patterns: RegExp[];
}

const TOML_GIT = /\bgit ?= ?["'](?<git>[^"'\s]+)["'](?:,?\s+rev(?:ision)? ?= ?["']\w+)?/g;
const TOML_ARCHIVE = /\burl ?= ?["'](?<spec>[^"'\s]+\.(?:whl|zip|tgz|tar\.\w+))["']/g;

export const MANIFEST_KINDS: ManifestKind[] = [
  {
    paths: /(^|\/)package\.json$/,
    within: /"(?:\w*[dD]ependencies|overrides|resolutions)"\s*:\s*\{[^}]*/g,
    patterns: [/:\s*"(?<spec>[^"]+)"/g],
  },
  {
    paths: /(^|\/)(package-lock|npm-shrinkwrap)\.json$/,
    patterns: [/"(?:resolved|version)":\s*"(?<spec>[\w+]+:[^"]+)"/g],
  },
  {
    paths: /(^|\/)yarn\.lock$/,
    patterns: [/^ {2}resolved "?(?<spec>[^"\s]+)/gm, /^ {2}resolution: "@?[^"@]+@(?<spec>[^"]+)"/gm],
  },
  {
    paths: /(^|\/)pnpm-lock\.yaml$/,
    patterns: [/[{ ]tarball: '?(?<spec>[^\s,'}]+)/g, /\{commit: \w+, (?:path: \S+ )?repo: '?(?<git>[^\s,'}]+)/g],
  },
  { paths: /(^|\/)bun\.lock$/, patterns: [/": \["@?[^"@]+@(?<spec>[^"]+)"/g] },
  {
    paths: /(^|\/)([\w.-]*(requirements|constraints)[\w./-]*\.(txt|in)|pyproject\.toml|setup\.(py|cfg)|Pipfile)$/,
    patterns: [
      /\b(?<spec>git\+[^\s"';]+)/g,
      /[\w\]] ?@ ?(?<spec>https:[^\s"';]+)/g,
      /^(?<spec>https:[^\s;]+)/gm,
      TOML_GIT,
      TOML_ARCHIVE,
    ],
  },
  {
    paths: /(^|\/)(uv|poetry|pdm)\.lock$/,
    patterns: [TOML_GIT, TOML_ARCHIVE, /^type = "git"\s+url = "(?<git>[^"]+)"(?:\s+\w*reference = "[^"]*")*/gm],
  },
  { paths: /(^|\/)Pipfile\.lock$/, patterns: [/"git": "(?<git>[^"]+)"[^{}]*/g, /"file": "(?<spec>[^"]+)"/g] },
  { paths: /(^|\/)Cargo\.(toml|lock)$/, patterns: [TOML_GIT, /^source = "(?<git>git\+[^"]+)"/gm] },
  { paths: /(^|\/)(Gemfile|gems\.rb)$/, patterns: [/\bgit(?:hub)?(?::| =>|\(| ) *["'](?<git>[^"'\s]+)["']/g] },
  { paths: /(^|\/)(Gemfile\.lock|gems\.locked)$/, patterns: [/^GIT\s+remote: (?<git>\S+)\s+revision: \w+/gm] },
  {
    paths: /(^|\/)composer\.(json|lock)$/,
    patterns: [
      /"type":\s*"(?:git|vcs)",\s*"url":\s*"(?<git>[^"]+)"(?:,\s*"reference":\s*"\w+)?/g,
      /"dist":\s*\{\s*(?:"type":\s*"\w+",\s*)?"url":\s*"(?<spec>[^"]+)"/g,
    ],
  },
  {
    paths: /(^|\/)(gradle|maven)-wrapper\.properties$/,
    patterns: [/^(?:distribution|wrapper)Url ?= ?(?<spec>\S+)/gm],
  },
];
