// Shell fragments for `Workspace`. The first group keeps git's conversions (line ends, `ident`, encodings) from changing
// files that nobody edited. The second trims staged work that is too large to take out of the sandbox.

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
 * Runs on a fresh checkout. Git would change a file that was committed against its attributes, so conversion is turned
 * off for it, and an edit to it stays just that edit. All other files follow their attributes.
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
export function skipUntouchedScript(options: string): string {
  return String.raw`
    ${HASHED}
    git ${options} -c core.quotePath=true diff --raw --no-abbrev --no-renames --ignore-submodules --diff-filter=M |
      sed -nE 's/^:(100[0-7]+) \1 ([0-9a-f]+) [0-9a-f]+ M/\1 \2 0/p' >${ENTRIES}
    touch ${CHECKED_OUT}
    { hashed --no-filters | grep ${SAME_ID} || true; hashed --no-filters | grep -Fxf ${CHECKED_OUT}; } |
      cut -f 3 | git update-index --assume-unchanged --stdin`;
}

const MAX_NEW_FILE_BYTES = 1024 ** 2;
/** Generous for what a pack spends on a file besides its content. */
const BYTES_PER_ENTRY = 200;
const MAX_NAMED_FILES = 20;
const LEFT_OUT = '.git/armature-left-out';

/** Prints `<size> <old mode> <old id>\t<path>` for each staged file with one of the statuses `$1`, smallest first. */
const BY_SIZE = String.raw`by_size() {
  git -c core.quotePath=false diff-index --cached --ignore-submodules=all --diff-filter="$1" "$from" |
    sed -E 's/^:([0-7]+) [0-7]+ ([0-9a-f]+) ([0-9a-f]+) ./\3 \1 \2/' |
    git cat-file --batch-check='%(objectsize) %(rest)' | sort -n
}`;

/** Unstages large new files and whatever does not fit in `roomBytes`. Tracked files get room first. */
export function trimScript(roomBytes: number): string {
  return `
    ${BY_SIZE}
    room=${roomBytes}
    { by_size MT; by_size A; } | while IFS= read -r line; do
      size=\${line%% *} entry=\${line#* }
      case $entry in 000000*) is_too_large=$((size > ${MAX_NEW_FILE_BYTES})) ;; *) is_too_large=0 ;; esac
      rest=$((room - size - ${BYTES_PER_ENTRY}))
      if [ $is_too_large = 0 ] && [ $rest -ge 0 ]; then room=$rest; else printf '%s\\n' "$entry"; fi
    done >${LEFT_OUT}
    git update-index --index-info <${LEFT_OUT}`;
}

/** Prints the first files that the last trimming left out, and how many more there are. */
export const LIST_LEFT_OUT = `
  head -n ${MAX_NAMED_FILES} ${LEFT_OUT} | cut -f 2
  more=$(($(wc -l <${LEFT_OUT}) - ${MAX_NAMED_FILES}))
  [ $more -le 0 ] || echo "and $more more"`;
