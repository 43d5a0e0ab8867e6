# .ci/dist runs nfpm in the folder that it has just archived.
name: obadi
arch: ${ARCH}
version: ${DEB_VERSION}
version_schema: none
section: web
priority: optional
maintainer: Obadi <contato@obadi.com.br>
homepage: https://www.obadi.com.br
description: |
  accessibility observatory of Brazil's city-hall websites
  A robot that measures each site in a real browser, and a portal that
  publishes the results. Installing it starts neither.
depends:
  - ca-certificates
  - chromium-headless-shell | chromium | google-chrome-stable
  - systemd
contents:
  - { src: obadi, dst: /usr/bin/obadi }
  - { src: system/obadi-admin, dst: /usr/sbin/obadi-admin }
  - { src: system/obadi.service, dst: /lib/systemd/system/obadi.service }
  - { src: system/sysusers.conf, dst: /usr/lib/sysusers.d/obadi.conf }
  - { src: system/tmpfiles.conf, dst: /usr/lib/tmpfiles.d/obadi.conf }
  - { src: system/obadi.env, dst: /etc/obadi/obadi.env, type: config|noreplace, file_info: { mode: 0600 } }
  - { src: completions/obadi.bash, dst: /usr/share/bash-completion/completions/obadi }
  - { src: completions/obadi.zsh, dst: /usr/share/zsh/vendor-completions/_obadi }
  - { src: completions/obadi.fish, dst: /usr/share/fish/vendor_completions.d/obadi.fish }
  - { src: README.md, dst: /usr/share/doc/obadi/README.md }
  - { src: docs, dst: /usr/share/doc/obadi/docs, type: tree }
  - { src: third-party, dst: /usr/share/doc/obadi/third-party, type: tree }
scripts:
  postinstall: ../postinst
  preremove: ../prerm
