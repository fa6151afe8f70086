/* A game from outside the checkout. It fills the field with one brain, and prints how that went. Argument: BRAIN */
#include "field.h"

#include <stdio.h>

static void report(void *context, const larch_diagnostic *problem) {
    (void)context;
    (void)fprintf(stderr, "%s: %s\n", problem->file, problem->message);
}

int main(int argc, char **argv) {
    static field game;
    larch_host host = host_of(&game);
    larch_library *library = larch_library_create(&(larch_library_def){.report = report});
    larch_world *world = larch_world_create(NULL);
    if (argc != 2 || !library || !world || !larch_define_kit(library, &host)) return 1;
#if defined(COOKED)
    const larch_program *brain = larch_load_cooked(library, argv[1]);
#else
    const larch_program *brain = larch_load(library, argv[1]);
#endif
    if (!brain) return 1;

    for (uint32_t entity = 1; entity <= FIGHTERS; entity++) {
        game.fighters[entity] = (fighter){.position = starting_place(entity), .health = 1};
        game.fighters[entity].unit = larch_spawn(world, &(larch_unit_def){.program = brain, .user = entity});
    }
    for (int frame = 0; frame < 200; frame++) {
        larch_world_step(world, 33333);
        advance_field(&game, world);
    }
    printf("%u strikes, hash %llx\n", (unsigned)game.strikes, (unsigned long long)larch_world_hash(world));
    larch_world_destroy(world);
    larch_library_destroy(library);
    return game.strikes == 0;
}
