# ./run in this directory sets up a build with the compiler flags that this needs.
executable('fuzz', 'figures.c', 'main.c', 'parsers.c', 'readers.c', 'tables.c', 'traces.c', dependencies: charts, link_args: '-fsanitize=fuzzer')
