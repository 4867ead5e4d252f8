import { CENTRAL, JAVA_FILES, JAVA_SOURCE, publishCentral } from '../maven-central.js';
import type { Publish } from '../project.js';

export const publish: Publish = async (hosts) => {
  publishCentral(hosts);
  return {
    files: {
      ...JAVA_FILES,
      '.gitignore': 'build/\n.gradle/\n',
      'settings.gradle': "rootProject.name = 'shop'\n",
      'build.gradle': `plugins { id 'java' }
java { toolchain { languageVersion = JavaLanguageVersion.of(21) } }
repositories { mavenCentral() }
dependencies { testImplementation 'junit:junit:4.13.2' }
`,
    },
    source: JAVA_SOURCE,
    verify: 'gradle --no-daemon test',
    downloads: [`${CENTRAL}/junit/junit/4.13.2/junit-4.13.2.jar`],
  };
};
