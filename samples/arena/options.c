#include "options.h"

#include "common/arguments.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_FRAMES = 10000, SPEED_IN_TERMINAL = 25, TOP_SPEED = 1000 };

static const char usage[] =
    "Usage: arena [SCENE] [OPTION]...\n\n"
    "Plays a scene in which scripted players meet monsters that run the stock brains, then prints a summary.\n"
    "In a terminal it draws the map. Trees and tables are reloaded when they change.\n\n"
    "  SCENE           an XML scene (default samples/arena/scene.xml)\n"
    "  --seed S        one seed always gives the same game (default 1)\n"
    "  --frames N      how many to play, at 60 a second (default 10000)\n"
    "  --events FILE   write events as JSON Lines; - is standard output\n"
    "  --all-events    also write hits, healing, changes of owner and other detail\n" RECORDING_HELP
    "  --live          serve the live debugger and print its address; play in real time until Ctrl-C\n"
    "  --port N        with --live: listen on this port (default any that is free)\n"
    "  --save FILE     save the game at the end\n"
    "  --resume FILE   play N more frames of a saved game of this scene\n"
    "  --restart       with --resume: respawn the monsters, as after a server restart\n"
    "  --speed N       play at N times real time, or with 0 flat out (default 25 with the map, else 0)\n"
    "  --no-map        do not draw the map\n"
    "  --trees FOLDER  where the stock brains are (default trees)\n"
    "  --help          show this help\n\n"
    "Exit status: 0 done, 1 a bad file or a fault in a tree, 2 wrong usage.\n";

static void read_argument(arguments *args, options *chosen) {
    if (read_recording_option(args, &chosen->record)) return;
    if (argument_is(args, "--seed"))
        chosen->seed = number_after(args, UINT64_MAX);
    else if (argument_is(args, "--frames"))
        chosen->frames = number_after(args, UINT32_MAX);
    else if (argument_is(args, "--speed"))
        chosen->speed = number_after(args, TOP_SPEED);
    else if (argument_is(args, "--events"))
        chosen->events = text_after(args);
    else if (argument_is(args, "--save"))
        chosen->save = text_after(args);
    else if (argument_is(args, "--resume"))
        chosen->resume = text_after(args);
    else if (argument_is(args, "--trees"))
        chosen->trees = text_after(args);
    else if (argument_is(args, "--all-events"))
        chosen->all_events = true;
    else if (argument_is(args, "--live"))
        chosen->live = true;
    else if (argument_is(args, "--port"))
        chosen->port = (uint16_t)number_after(args, UINT16_MAX);
    else if (argument_is(args, "--restart"))
        chosen->restart = true;
    else if (argument_is(args, "--no-map"))
        chosen->draws = false;
    else if (**args->at == '-')
        refuse_argument(args, *args->at, "is no option");
    else if (chosen->scene)
        refuse_argument(args, *args->at, "is a second scene");
    else
        chosen->scene = *args->at;
}

options read_options(int argc, char **argv, bool in_terminal) {
    options chosen = {.seed = 1, .frames = UINT64_MAX, .speed = UINT64_MAX, .draws = in_terminal};
    arguments args = {"arena", argv + 1};
    for (; args.at < argv + argc; args.at++) {
        if (argument_is(&args, "--help") || argument_is(&args, "-h")) {
            (void)fputs(usage, stdout);
            exit(0);
        }
        read_argument(&args, &chosen);
    }
    check_recording_options(&args, &chosen.record);
    if (chosen.restart && !chosen.resume) refuse_argument(&args, "--restart", "needs --resume");
    if (chosen.port && !chosen.live) refuse_argument(&args, "--port", "needs --live");
    if (chosen.live || (chosen.events && strcmp(chosen.events, "-") == 0)) chosen.draws = false;
    if (chosen.frames == UINT64_MAX && !chosen.live) chosen.frames = USUAL_FRAMES;
    if (chosen.speed == UINT64_MAX) chosen.speed = chosen.live ? 1 : chosen.draws ? SPEED_IN_TERMINAL : 0;
    return chosen;
}
