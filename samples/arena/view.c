/* The live map and the summary. */
#include "game.h"

#include <ctype.h>
#include <inttypes.h>

typedef struct glyph {
    char letter;
    unsigned char colour; /* as the terminal numbers it */
} glyph;

enum { PLAIN = 39, GREY = 90, RED = 91, GREEN = 32, YELLOW = 93, BLUE = 94, MAGENTA = 95, CYAN = 96, WHITE = 97 };
enum { LINES_OF_TEXT = 4 };

static const unsigned char state_colours[STATE_COUNT] = {PLAIN, GREEN, YELLOW, RED, MAGENTA, BLUE, BLUE, GREY};

static glyph glyph_of(const arena *a, const actor *who) {
    if (who->hp == 0) return (glyph){'%', GREY};
    if (who->rank == RANK_PLAYER) return (glyph){'@', a->frame < who->hidden_until ? GREY : WHITE};
    unsigned char initial = (unsigned char)who->type->name[0];
    int letter = !isalpha(initial) ? 'm' : who->rank > RANK_NORMAL ? toupper(initial) : tolower(initial);
    return (glyph){(char)letter, who->rank == RANK_SUMMON ? CYAN : state_colours[who->state]};
}

/* Of those in one cell, the living come before the dead, and then the lowest slot. */
static void paint_actors(const arena *a, glyph *canvas, const map *window) {
    EACH_ACTOR (who, a) {
        if (who->presence != HERE || !is_on_map(window, who->at)) continue;
        glyph *place = &canvas[cell_index(window, who->at)];
        if (!place->letter || place->letter == '%') *place = glyph_of(a, who);
    }
}

static void draw_row(const arena *a, FILE *terminal, const glyph *canvas, const map *window, int32_t y) {
    unsigned char colour = 0;
    for (cell c = {0, y}; c.x < window->width; c.x++) {
        glyph g = canvas[cell_index(window, c)];
        if (!g.letter) g = (glyph){is_walkable(&a->rules->map, c) ? ' ' : '#', GREY};
        if (g.colour != colour) (void)fprintf(terminal, "\033[%dm", colour = g.colour);
        (void)fputc(g.letter, terminal);
    }
    (void)fputs("\033[m\033[K\n", terminal);
}

static int32_t fit(int32_t wanted, int32_t room) {
    return wanted < room ? wanted : room > 1 ? room : 1;
}

void arena_draw(const arena *a, FILE *terminal, int columns, int rows) {
    map window = {fit(a->rules->map.width, columns - 1), fit(a->rules->map.height, rows - LINES_OF_TEXT)};
    glyph *canvas = allocate(cell_count(&window), sizeof *canvas);
    paint_actors(a, canvas, &window);
    (void)fprintf(terminal, "\033[H%5.1f s   kills %" PRId64 "   gold %" PRId64 "   @ player   %% corpse\033[K\n",
                  (double)a->frame / FRAMES_A_SECOND, a->counters.kills, a->counters.gold);
    for (int32_t y = 0; y < window.height; y++) draw_row(a, terminal, canvas, &window, y);
    for (state s = IDLE; s < STATE_COUNT; s++) (void)fprintf(terminal, "\033[%dm%s ", state_colours[s], state_names[s]);
    (void)fprintf(terminal, "\033[%dmsummon\033[m\033[J\n", CYAN);
    (void)fflush(terminal);
    free(canvas);
}

void arena_print_summary(const arena *a, FILE *file) {
    const counters *c = &a->counters;
    (void)fprintf(file, "%" PRId64 " frames, %.1f s of game time\n  brains   ", a->frame,
                  (double)a->frame / FRAMES_A_SECOND);
    for (size_t i = 0; i < a->rules->brains.count; i++)
        (void)fprintf(file, "%s%s", i ? ", " : "", larch_describe(a->rules->brains.rows[i].program)->brain);
    (void)fputs("\n  entered  ", file);
    for (state s = IDLE; s < STATE_COUNT; s++)
        (void)fprintf(file, "%s%s %" PRId64, s ? ", " : "", state_names[s], c->entered[s]);
    (void)fprintf(file, "\n  fights   spawns %" PRId64 ", kills %" PRId64 ", mean time to kill %.1f s", c->spawns,
                  c->kills, c->kills ? (double)c->frames_to_kill / (double)c->kills / FRAMES_A_SECOND : 0);
    (void)fprintf(file, ", skills %" PRId64 ", players dead %" PRId64 "\n", c->skills, c->player_deaths);
    (void)fprintf(file, "  loot     gold %" PRId64 ", items %" PRId64 "\n", c->gold, c->items);
    (void)fprintf(file, "  mishaps  stuck %" PRId64 ", evade %" PRId64 ", no target %" PRId64 ", faults %" PRIu64 "\n",
                  c->stuck, c->entered[EVADE], c->no_target, arena_fault_count(a));
}
