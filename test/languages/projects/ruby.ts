import { gzipSync } from 'node:zlib';
import { archive, hash, type Publish } from '../project.js';

const GEM = 'https://rubygems.org/gems/words-1.0.0.gem';
const MARKS = 'https://github.com/tools/marks-rb';

/** Native, as some gem of most projects is. */
const WORDS = {
  'ext/extconf.rb': "require 'mkmf'\ncreate_makefile 'words'\n",
  'ext/words.c':
    '#include <ruby.h>\nvoid Init_words(void) { rb_define_global_const("WORLD", rb_str_new_cstr("world")); }\n',
};
const METADATA = `--- !ruby/object:Gem::Specification
name: words
version: !ruby/object:Gem::Version
  version: 1.0.0
platform: ruby
summary: Words
authors: [Ada]
dependencies: []
extensions: [ext/extconf.rb]
files: [${Object.keys(WORDS).join(', ')}]
require_paths: [lib]
specification_version: 4
`;

export const publish: Publish = async (hosts) => {
  const gem = await archive('tar', { 'metadata.gz': gzipSync(METADATA), 'data.tar.gz': await archive('tgz', WORDS) });
  const info = `---\n1.0.0 |checksum:${hash('sha256', gem)}\n`;
  hosts.pages
    .set('https://index.rubygems.org/versions', `---\nwords 1.0.0 ${hash('md5', info)}\n`)
    .set('https://index.rubygems.org/info/words', info)
    .set(GEM, gem);
  await hosts.repository(MARKS, {
    'marks.gemspec': "Gem::Specification.new('marks', '1.0.0') { |s| s.summary = 'Marks'; s.authors = ['Ada'] }\n",
    'lib/marks.rb': "MARK = '!'\n",
  });
  return {
    files: {
      '.gitignore': 'Gemfile.lock\n',
      // Rake and Minitest come with Ruby.
      Gemfile: `source 'https://rubygems.org'
gem 'words'
gem 'marks', github: 'tools/marks-rb', tag: 'v1'
gem 'minitest'
gem 'rake'
`,
      Rakefile: "require 'rake/testtask'\nRake::TestTask.new\n",
      'lib/shop.rb': "require 'marks'\nrequire 'words'\nGREETING = 'Hello ' + WORLD + MARK\n",
      'test/test_shop.rb': `require 'minitest/autorun'
require 'shop'
class TestShop < Minitest::Test
  def test_greets = assert_includes(GREETING, 'Hello')
end
`,
    },
    source: 'lib/shop.rb',
    verify: 'bundle exec rake test',
    downloads: [GEM, `${MARKS}/git-upload-pack`],
  };
};
