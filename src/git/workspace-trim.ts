// Shell that makes the staged work of a box smaller, when all of it is too large to take out.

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

/** Puts back, as `$from` has them, large new files and what does not fit in `roomBytes`. Tracked files get room first. */
export function trimmingTo(roomBytes: number): string {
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
