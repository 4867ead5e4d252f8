import fc from 'fast-check';

export const SEEDED = { seed: 1, numRuns: 300 };

const PIECES = [
  ...['\n', '\n', '\n\n', '\r\n', ' ', '    ', '\t', 'word', '> ', '- ', '1. ', '# ', '---', '\\', '*', '_', '~', ':'],
  ...[
    '`',
    '``',
    '```',
    '~~~',
    '|',
    'a|b\n-|-\n',
    '[',
    ']',
    '(',
    ')',
    '!',
    '![alt](u)',
    '[a]',
    '[a]: u',
    '[^n]',
    '[^n]: ',
  ],
  ...['<', '>', '<!--', '-->', '<div>', '</details>', '<img src=u>', '<pre>', '<!-- armature:state=done -->'],
  ...[
    '@',
    '@octocat',
    '&',
    '&#64;',
    '&commat;',
    '&lt;',
    'closes ',
    '#1',
    'acme/api#2',
    'https://a.test/',
    'www.a.test',
  ],
  ...['/', '/armature stop', '/armature budget ', 'Depends on ', '- [ ] ', '- [x] ', '\u200B', '\uFEFF', '\0', '👩‍💻'],
];

/** Markdown's marks in any order. */
export const markdown = fc.array(fc.constantFrom(...PIECES), { maxLength: 25, size: 'max' }).map((all) => all.join(''));

/** Ways to write a line that GitHub shows as somebody else's words or as code, or does not show. */
export const disguise = fc.constantFrom<(line: string) => string>(
  (line) => `> ${line}`,
  (line) => `> They wrote\n${line}`,
  (line) => `\`\`\`\n${line}\n\`\`\``,
  (line) => `~~~~md\n\`\`\`\n${line}\n~~~~`,
  (line) => `<!--\n\n${line}\n\n-->`,
  (line) => `<div hidden>\n\n${line}\n\n</div>`,
  (line) => `<blockquote>\n\n${line}\n\n</blockquote>`,
);

export const newline = fc.constantFrom('\n', '\r\n');
