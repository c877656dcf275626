// What the program says about itself. All of it comes from the tables of commands and options.
#pragma once

#include <stdio.h>

#include "commands.h"

void print_overview(FILE *stream);
void print_help(const command *wanted);

// Each prints a whole file to standard output.
void print_man_page(void);
void print_bash_completion(void);
void print_zsh_completion(void);
void print_fish_completion(void);
