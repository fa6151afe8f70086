#include "options.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SPEED_IN_TERMINAL = 25, TOP_SPEED = 1000 };

static const char usage[] =
    "Usage: arena [SCENE] [OPTION]...\n\n"
    "Plays a scene in which scripted players meet monsters that run the stock brains, then prints a summary.\n"
    "In a terminal it draws the map. Trees and tables are reloaded when they change.\n\n"
    "  SCENE           an XML scene (default samples/arena/scene.xml)\n"
    "  --seed S        one seed always gives the same game (default 1)\n"
    "  --frames N      how many to play, at 60 a second (default 10000)\n"
    "  --events FILE   write events as JSON Lines; - is standard output\n"
    "  --all-events    also write hits, healing, changes of owner and other detail\n"
    "  --save FILE     save the game at the end\n"
    "  --resume FILE   play N more frames of a saved game of this scene\n"
    "  --restart       with --resume: respawn the monsters, as after a server restart\n"
    "  --speed N       play at N times real time, or with 0 flat out (default 25 with the map, else 0)\n"
    "  --no-map        do not draw the map\n"
    "  --trees FOLDER  where the stock brains are (default trees)\n"
    "  --help          show this help\n\n"
    "Exit status: 0 done, 1 a bad file or a fault in a tree, 2 wrong usage.\n";

static _Noreturn void refuse(const char *argument, const char *problem) {
    (void)fprintf(stderr, "arena: '%s' %s\nTry 'arena --help'.\n", argument, problem);
    exit(2);
}

/* These move `*at` on from an option to its value. The arguments end with null. */

static const char *text_after(char ***at) {
    if (!(*at)[1]) refuse(**at, "needs a value");
    return *++*at;
}

static uint64_t number_after(char ***at, uint64_t highest) {
    const char *option = **at, *text = text_after(at);
    char *end, problem[64];
    errno = 0;
    unsigned long long number = strtoull(text, &end, 10);
    if (isdigit((unsigned char)*text) && !*end && !errno && number <= highest) return number;
    (void)snprintf(problem, sizeof problem, "needs a whole number from 0 to %llu", (unsigned long long)highest);
    refuse(option, problem);
}

static bool is(char **at, const char *option) {
    return strcmp(*at, option) == 0;
}

static void read_argument(char ***at, options *chosen) {
    if (is(*at, "--seed"))
        chosen->seed = number_after(at, UINT64_MAX);
    else if (is(*at, "--frames"))
        chosen->frames = number_after(at, UINT32_MAX);
    else if (is(*at, "--speed"))
        chosen->speed = number_after(at, TOP_SPEED);
    else if (is(*at, "--events"))
        chosen->events = text_after(at);
    else if (is(*at, "--save"))
        chosen->save = text_after(at);
    else if (is(*at, "--resume"))
        chosen->resume = text_after(at);
    else if (is(*at, "--trees"))
        chosen->trees = text_after(at);
    else if (is(*at, "--all-events"))
        chosen->all_events = true;
    else if (is(*at, "--restart"))
        chosen->restart = true;
    else if (is(*at, "--no-map"))
        chosen->draws = false;
    else if (***at == '-')
        refuse(**at, "is no option");
    else if (chosen->scene)
        refuse(**at, "is a second scene");
    else
        chosen->scene = **at;
}

options read_options(int argc, char **argv, bool in_terminal) {
    options chosen = {.seed = 1, .frames = 10000, .speed = UINT64_MAX, .draws = in_terminal};
    for (char **at = argv + 1; at < argv + argc; at++) {
        if (is(at, "--help") || is(at, "-h")) {
            (void)fputs(usage, stdout);
            exit(0);
        }
        read_argument(&at, &chosen);
    }
    if (chosen.restart && !chosen.resume) refuse("--restart", "needs --resume");
    if (chosen.events && strcmp(chosen.events, "-") == 0) chosen.draws = false;
    if (chosen.speed == UINT64_MAX) chosen.speed = chosen.draws ? SPEED_IN_TERMINAL : 0;
    return chosen;
}
