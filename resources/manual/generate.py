#!/usr/bin/env python3
"""generate.py PROGRAM FORMAT [TEMPLATE]: prints a man page or a completion script, generated from --help."""
import os
import re
import subprocess
import sys
from collections import namedtuple

Option = namedtuple('Option', 'short long value text')
Command = namedtuple('Command', 'name summary arguments options')


def run_program(program, *arguments):
    environment = dict(os.environ, LC_ALL='C', CHARSET='UTF-8')
    return subprocess.run([program, *arguments], env=environment, capture_output=True, encoding='utf-8')


def read_help(program, *command):
    result = run_program(program, *command, '--help')
    if result.returncode != 0:
        sys.exit(result.stderr)
    return result.stdout


def parse_options(text):
    lines = [line for line in text.splitlines() if line.startswith('  -')]
    return [Option(*re.fullmatch(r'  (?:-(\S), )?--([\w-]+)(?:=(\S+))? +(.+)', line).groups('')) for line in lines]


def read_commands(program):
    """Returns the subcommands of `program`; only warpglass-cli has any."""
    commands = []
    for name, summary in re.findall(r'^  ([a-z]+) +([A-Z].+)$', read_help(program), re.M):
        text = read_help(program, name)
        commands.append(Command(name, summary, re.search(r'\[OPTION…\] (.*)', text)[1], parse_options(text)))
    return commands


def read_charts(program):
    return run_program(program, 'chart').stderr.rpartition(': ')[2].replace(',', '').split()


def list_choices(option):
    return option.value.split('|') if '|' in option.value else []


def takes_file(option):
    return option.value.startswith(('FILE', 'FIGURES'))


def list_flags(option):
    return ['-' + option.short] * bool(option.short) + ['--' + option.long]


def escape_roff(text):
    text = text.replace('\\', '\\e').replace('-', '\\-').replace('…', '...')
    return re.sub(r'[^ -~]', lambda match: f'\\[u{ord(match[0]):04X}]', text)


def format_man_options(options):
    for option in options:
        names = ', '.join(f'\\fB{escape_roff(flag)}\\fR' for flag in list_flags(option))
        yield f'.TP\n{names}' + (f'=\\fI{escape_roff(option.value)}\\fR' if option.value else '')
        yield f'\\&{escape_roff(option.text)}.'


def format_man_commands(program, commands, shared):
    for command in commands:
        yield f'.SS {command.name} \\fI{escape_roff(command.arguments)}\\fR\n{escape_roff(command.summary)}.'
        if command.name == 'chart':
            yield f'The charts are: {escape_roff(", ".join(read_charts(program)))}.'
        yield from format_man_options(option for option in command.options if option not in shared)


def generate_man_page(program, template):
    commands = read_commands(program)
    lists = ([command.options for command in commands if 'PATH' in command.arguments]
             or [parse_options(read_help(program))])
    shared = [option for option in lists[0] if all(option in options for options in lists)]
    with open(template, encoding='utf-8') as file:
        yield (file.read().rstrip()
               .replace('@VERSION@', run_program(program, '--version').stdout.split()[-1])
               .replace('@OPTIONS@', '\n'.join(format_man_options(shared)))
               .replace('@COMMANDS@', '\n'.join(format_man_commands(program, commands, shared))))


def quote_for_shell(text):
    return "'" + text.replace("'", "'\\''") + "'"


def generate_bash_completion(program):
    commands = read_commands(program)
    choices = {option.long: list_choices(option) for command in commands for option in command.options}
    yield '_warpglass_cli () {\n  local word=$2 before=$3 words='
    yield '  [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}'
    yield '  case $COMP_CWORD:${COMP_WORDS[1]}:$before:$word in'
    yield f'    1:*) words={quote_for_shell(" ".join(command.name for command in commands) + " --help --version")} ;;'
    for command in commands:
        flags = ' '.join('--' + option.long for option in command.options)
        yield f'    *:{command.name}:*:-*) words={quote_for_shell(flags)} ;;'
    yield f'    2:chart:*) words={quote_for_shell(" ".join(read_charts(program)))} ;;'
    yield from (f'    *:--{name}:*) words={quote_for_shell(" ".join(values))} ;;'
                for name, values in choices.items() if values)
    yield '  esac\n  COMPREPLY=($(compgen -W "$words" -- "$word"))\n}'
    yield 'complete -o default -F _warpglass_cli warpglass-cli'


def format_zsh_option(option, flag):
    text = re.sub(r'([][\\])', r'\\\1', option.text)
    if not option.value:
        return quote_for_shell(f'{flag}[{text}]')
    action = '_files' if takes_file(option) else f'({" ".join(list_choices(option))})' if list_choices(option) else ' '
    value = option.value.replace(':', '\\:')
    return quote_for_shell(f'*{flag}{"=" * flag.startswith("--")}[{text}]:{value}:{action}')


def generate_zsh_completion(program):
    commands = read_commands(program)
    yield '#compdef warpglass-cli\nif (( CURRENT == 2 )); then'
    entries = [quote_for_shell(f'{command.name}:{command.summary}') for command in commands]
    yield f'  local commands=({" ".join(entries)})'
    yield '  _describe command commands\n  return\nfi\nshift words\n(( CURRENT-- ))\ncase $words[1] in'
    for command in commands:
        words = [format_zsh_option(option, flag) for option in command.options for flag in list_flags(option)]
        if command.name == 'chart':
            words.append(quote_for_shell(f'1:chart:({" ".join(read_charts(program))})'))
        yield f'  {command.name}) _arguments ' + ' \\\n    '.join(words + ["'*:path:_files'"]) + ' ;;'
    yield 'esac'


def generate_fish_completion(program):
    start = 'complete -c warpglass-cli -n'
    for command in read_commands(program):
        yield f'{start} __fish_use_subcommand -f -a {command.name} -d {quote_for_shell(command.summary)}'
        for option in command.options:
            words = [start, quote_for_shell(f'__fish_seen_subcommand_from {command.name}'), '-l', option.long]
            words += ['-s', quote_for_shell(option.short)] * bool(option.short)
            words += ['-r' if takes_file(option) else '-x'] * bool(option.value)
            words += ['-a', quote_for_shell(' '.join(list_choices(option)))] * bool(list_choices(option))
            yield ' '.join(words + ['-d', quote_for_shell(option.text)])
    yield f"{start} 'test (commandline -opc)[-1] = chart' -f -a {quote_for_shell(' '.join(read_charts(program)))}"


if __name__ == '__main__':
    generate = {'man': generate_man_page, 'bash': generate_bash_completion,
                'zsh': generate_zsh_completion, 'fish': generate_fish_completion}[sys.argv[2]]
    lines = generate(os.path.abspath(sys.argv[1]), *sys.argv[3:])
    sys.stdout.buffer.write(''.join(line + '\n' for line in lines).encode())
