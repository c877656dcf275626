// Each prints a whole file to standard output.
#pragma once

void print_man_page(void);
void print_bash_completion(void);
void print_zsh_completion(void);
void print_fish_completion(void);
