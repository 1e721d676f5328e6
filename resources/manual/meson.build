# Man pages and completions are generated from --help, so they always match the programs.
generate = find_program('generate.py')
datadir = get_option('datadir')
man_directory = get_option('mandir') / 'man1'

manuals = {
  'warpglass-cli.1': [[cli, 'man', files('warpglass-cli.1.in')], man_directory],
  'warpglass-cli': [[cli, 'bash'], datadir / 'bash-completion/completions'],
  '_warpglass-cli': [[cli, 'zsh'], datadir / 'zsh/site-functions'],
  'warpglass-cli.fish': [[cli, 'fish'], datadir / 'fish/vendor_completions.d'],
}
if get_option('gui')
  manuals += {'warpglass.1': [[gui, 'man', files('warpglass.1.in')], man_directory]}
endif

foreach name, manual : manuals
  custom_target(name.underscorify() + '_manual',
    output: name,
    command: [generate, manual[0]],
    capture: true,
    install: true,
    install_dir: manual[1],
  )
endforeach
