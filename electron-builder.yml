# Read by `npm run dist` (scripts/dist.js), which also makes the .deb from the `dir` output.
appId: app.tdscope
productName: tdscope
copyright: Licensed under Apache-2.0
artifactName: tdscope-${version}-${os}-${arch}.${ext}
icon: assets/icon.png
directories:
  output: release
  buildResources: assets/installer
publish: null

# The default AppImage needs libfuse2, and its desktop entry passes --no-sandbox. This one has a static runtime.
toolsets:
  appimage: "1.0.3"

# The bundles hold their dependencies, so nothing of node_modules goes in.
npmRebuild: false
files:
  - dist/**
  - "!dist/types"
  - "!dist/index.js"
  - "!node_modules"
  - assets/icon.png
extraResources:
  - { from: assets/example, to: example }
  - { from: assets/samples, to: samples }
  - { from: LICENSE, to: LICENSE }
electronLanguages: [en, en-US]

electronFuses:
  # On, because resources/bin/tdscope runs every command but `open` through it: they need neither a display nor Node.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  grantFileProtocolExtraPrivileges: false
  # tdscope keeps no cookies, and this would make the system ask for the user's keychain.
  enableCookieEncryption: false
  # Setting fuses breaks the signature without which an arm64 Mac starts nothing.
  resetAdHocDarwinSignature: true

fileAssociations:
  - { ext: td, name: TableGen source, description: TableGen source, mimeType: text/x-tablegen, role: Viewer }
  - { ext: ll, name: LLVM IR, description: LLVM IR, mimeType: text/x-llvm, role: Viewer }

protocols:
  - { name: tdscope link, schemes: [tdscope], role: Viewer }

linux:
  category: Development
  syncDesktopName: true
  target:
    - { target: dir, arch: [x64, arm64] }
    - { target: AppImage, arch: [x64, arm64] }
    - { target: tar.gz, arch: [x64, arm64] }
  extraResources:
    - { from: assets/installer/tdscope, to: bin/tdscope }

mac:
  category: public.app-category.developer-tools
  target:
    - { target: dmg, arch: [x64, arm64] }
  extraResources:
    - { from: assets/installer/tdscope, to: bin/tdscope }

win:
  target:
    - { target: nsis, arch: [x64, arm64] }
  extraResources:
    - { from: assets/installer/tdscope.cmd, to: bin/tdscope.cmd }

nsis:
  oneClick: false
  # electron-builder registers file associations only in an install for all users.
  perMachine: true
  allowToChangeInstallationDirectory: true
  buildUniversalInstaller: false
