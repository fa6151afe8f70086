/* The stock monster in the arena, timing only the parts of a frame in which brains run. docs/performance.md has the
 * method. */
#define _POSIX_C_SOURCE 200809L
#include "support.h"

#include "arena/arena.h"
#include "arena/files.h"

#include <stdlib.h>
#include <string.h>

static const char usage[] = "usage: arena MONSTERS FRAMES   (MONSTERS is a multiple of 20)\n";

enum { CAMP_SIDE = 32, MONSTERS_A_CAMP = 20, WARM_UP_FRAMES = 600, SCRIPT_MS = 20000 };

/* Every camp is the same, so monsters are as dense and as busy in any size of scene. The players start at different
 * points of their round. */
static void write_camp(FILE *scene, uint32_t number, uint32_t x, uint32_t y) {
    uint32_t delay = number % 10 * 400;
    (void)fprintf(scene, "<wall x='%u' y='%u' width='12'/>\n", x + 10, y + 16);
    (void)fprintf(scene, "<spawn id='%u' monster_id='1' x='%u' y='%u' radius='15' count='%d' respawn_ms='10000'/>\n",
                  number + 1, x + 16, y + 16, MONSTERS_A_CAMP);
    (void)fprintf(scene, "<player name='p%u' x='%u' y='%u' hp='1000000' attack='20' repeat='%d'>\n", number, x + 16,
                  y + 8, SCRIPT_MS);
    (void)fprintf(scene, "<attack at='%u'/><heal at='%u' amount='50'/>", delay, delay + 3000);
    (void)fprintf(scene, "<move at='%u' x='%u' y='%u'/>", delay + 6000, x + 16, y + 24);
    (void)fprintf(scene, "<attack at='%u'/><move at='%u' x='%u' y='%u'/></player>\n", delay + 10000, delay + 15000,
                  x + 16, y + 8);
}

static larch_bytes write_scene(uint32_t camps) {
    uint32_t columns = 1;
    while (columns * columns < camps) columns++;
    char *text = NULL;
    size_t size = 0;
    FILE *scene = open_memstream(&text, &size);
    if (!scene) exit(1);
    (void)fprintf(scene, "<scene width='%u' height='%u'>\n", columns * CAMP_SIDE, columns * CAMP_SIDE);
    for (uint32_t i = 0; i < camps; i++) write_camp(scene, i, i % columns * CAMP_SIDE, i / columns * CAMP_SIDE);
    (void)fputs("</scene>\n", scene);
    if (fclose(scene) != 0) exit(1);
    return (larch_bytes){text, size};
}

static const char scene_path[] = "camps.xml", table_path[] = "monsters.xml";

static const char table[] =
    "<monsters><skill id='1' name='bite' damage='14' cooldown='4000'/>"
    "<monster id='1' name='wolf' sight_range='8' attack_range='1' leash_range='14' corpse_time='5000'>"
    "<skill id='1' probability='0.3'/><keys flee_below='0.15'/></monster></monsters>";

static bool open_file(void *camps, const char *path, larch_bytes *bytes) {
    if (strcmp(path, scene_path) == 0)
        *bytes = write_scene(*(const uint32_t *)camps);
    else if (strcmp(path, table_path) == 0)
        *bytes = (larch_bytes){memcpy(allocate(sizeof table, 1), table, sizeof table), sizeof table - 1};
    else
        return disk_files().open(NULL, path, bytes);
    return true;
}

static void give_up(void *context, const larch_diagnostic *problem) {
    (void)context;
    (void)fprintf(stderr, "%s:%u: %s\n", problem->file, problem->line, problem->message);
    exit(1);
}

static double timed(void (*part)(arena *), arena *a) {
    double start = now_ns();
    part(a);
    return now_ns() - start;
}

int main(int argc, char **argv) {
    if (argc != 3) return (void)fputs(usage, stderr), 2;
    uint32_t monsters = number_argument(argv[1], usage), frames = number_argument(argv[2], usage);
    uint32_t camps = monsters / MONSTERS_A_CAMP;
    if (!camps || monsters % MONSTERS_A_CAMP || !frames) return (void)fputs(usage, stderr), 2;

    arena *a = arena_open(
        &(arena_def){scene_path, .seed = 1, .files = {open_file, disk_files().close, &camps}, .report = give_up});
    if (!a) return 1;
    for (int frame = 0; frame < WARM_UP_FRAMES; frame++) arena_step(a);
    double ai = 0, game = 0;
    for (uint32_t frame = 0; frame < frames; frame++) {
        ai += timed(arena_think, a);
        game += timed(arena_act, a);
        ai += timed(arena_notify, a);
        game += timed(arena_tidy, a);
    }
    printf("{\"us_per_frame\":%.3f,\"ns_a_monster\":%.2f,\"game_us_per_frame\":%.3f}\n", ai / frames / 1e3,
           ai / frames / monsters, game / frames / 1e3);
    arena_close(a);
    return 0;
}
