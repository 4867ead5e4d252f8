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
