/* Finding a game's brains and tables. */
#ifndef SAMPLES_PATHS_H
#define SAMPLES_PATHS_H

/* The trees/ folder of the source that this was built from. */
extern const char stock_trees[];

typedef struct file_path {
    char text[4096];
} file_path;

/* TREES/GAME/FILE. A null `trees` stands for stock_trees. */
file_path tree_file(const char *trees, const char *game, const char *file);

#endif
