import { archive, json, type Publish } from '../project.js';

const PACKAGES = 'https://api.nuget.org/v3-flatcontainer/';
const NUPKG = `${PACKAGES}checks/1.0.0/checks.1.0.0.nupkg`;

/** Neither Debian nor conda-forge has a test framework for .NET, so this package makes `dotnet test` run the program. */
const CHECKS = {
  'Checks.nuspec': `<package><metadata>
  <id>Checks</id><version>1.0.0</version><authors>Ada</authors><description>Checks</description>
</metadata></package>`,
  'build/Check.cs': `static class Check {
  public static int That(string name, bool holds) { if (!holds) System.Console.Error.WriteLine(name); return holds ? 0 : 1; }
}`,
  'build/Checks.targets': `<Project>
  <ItemGroup><Compile Include="$(MSBuildThisFileDirectory)Check.cs" /></ItemGroup>
  <Target Name="Check" BeforeTargets="VSTest" DependsOnTargets="Build">
    <Exec Command="$(TargetDir)$(AssemblyName)" LogStandardErrorAsError="true" />
  </Target>
</Project>`,
};

export const publish: Publish = async (hosts) => {
  const resources = [{ '@id': PACKAGES, '@type': 'PackageBaseAddress/3.0.0' }];
  hosts.pages
    .set('https://api.nuget.org/v3/index.json', json({ version: '3.0.0', resources }))
    .set(`${PACKAGES}checks/index.json`, json({ versions: ['1.0.0'] }))
    .set(NUPKG, await archive('zip', CHECKS));
  return {
    files: {
      '.gitignore': 'bin/\nobj/\n',
      'Shop.csproj': `<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup><OutputType>Exe</OutputType><TargetFramework>net10.0</TargetFramework></PropertyGroup>
  <ItemGroup><PackageReference Include="Checks" Version="1.0.0" /></ItemGroup>
</Project>
`,
      'Shop.cs': 'static class Shop { public static string Greet() => "Hello world"; }\n',
      'Tests.cs': 'return Check.That("greets", Shop.Greet().ToUpper().Contains("HELLO"));\n',
    },
    source: 'Shop.cs',
    verify: 'dotnet test',
    downloads: [NUPKG],
  };
};
