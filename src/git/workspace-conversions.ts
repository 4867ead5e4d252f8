// Shell that keeps git's conversions (line ends, `ident`, encodings) from changing files that nobody edited.

const ENTRIES = '.git/armature-entries';
const CHECKED_OUT = '.git/armature-checked-out';
/** `text=auto` is absent: git itself leaves such a file alone when it was committed with CRLF. */
const CONVERTING = ['text', 'text=input', 'crlf', 'crlf=input', '!text eol=lf', 'eol=crlf', 'ident'];
const UNCONVERTED = '-text -ident !working-tree-encoding';
const TAB = '\t';

/** Prints `<id of the file on disk>\t<entry>` for each `<mode> <id> 0\t<path>` in the list. */
const HASHED = `hashed() { cut -f 2 ${ENTRIES} | git hash-object --stdin-paths "$@" | paste - ${ENTRIES}; }`;
const SAME_ID = String.raw`'^\([0-9a-f]*\)${TAB}[0-7]* \1 '`;

/**
 * For a fresh checkout. A file that was committed against its attributes would not come back as it is, so git is told
 * to convert it no more, and an edit to it stays just that edit. All other files follow their attributes.
 */
export const EXEMPT_FROM_CONVERSION = String.raw`
  ${HASHED}
  { git -c core.quotePath=true ls-files --stage -- ${CONVERTING.map((attribute) => `':(attr:${attribute})'`).join(' ')}
    git -c core.quotePath=true ls-files --stage -- ':(exclude,attr:!working-tree-encoding)'
  } | sed '/^100/!d' >${ENTRIES}
  exempt=$(hashed | grep -v ${SAME_ID} | cut -f 2,3)
  if [ -n "$exempt" ]; then
    printf '%s\n' "$exempt" | cut -f 2 |
      sed -E 's/^"(.*)"$/\1/; s/\\\\/&&/g; s/[][*?]/\\\\&/g; s|.*|"/&" ${UNCONVERTED}|' >>.git/info/attributes
    printf '%s\n' "$exempt" | git update-index --index-info
    printf '%s\n' "$exempt" | cut -f 2 | git checkout-index --force --index --stdin
  fi
  hashed --no-filters >${CHECKED_OUT}`;

/**
 * Keeps `git add` away from each file that looks edited, though its bytes are those that were committed or checked out.
 * That happens when the attributes have changed since. `options` are for the git that looks for edits.
 */
export function passingOverUntouched(options: string): string {
  return String.raw`
    ${HASHED}
    git ${options} -c core.quotePath=true diff --raw --no-abbrev --no-renames --ignore-submodules --diff-filter=M |
      sed -nE 's/^:(100[0-7]+) \1 ([0-9a-f]+) [0-9a-f]+ M/\1 \2 0/p' >${ENTRIES}
    touch ${CHECKED_OUT}
    { hashed --no-filters | grep ${SAME_ID} || true; hashed --no-filters | grep -Fxf ${CHECKED_OUT}; } |
      cut -f 3 | git update-index --assume-unchanged --stdin`;
}
