#include "model/brain.h"

const char *const larch_hook_names[HOOK_COUNT] = {"_failureIf", "_successIf", "_skipIf", "_while",
                                                  "_onSuccess", "_onFailure", "_post",   "_onHalted"};

position larch_position_in(const attribute *source, size_t offset) {
    size_t low = 0, high = arrlenu(source->anchors);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (source->anchors[middle].offset <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    position at = source->value_at;
    size_t from = 0;
    if (low) {
        text_anchor anchor = source->anchors[low - 1];
        at.line = anchor.line;
        at.column = anchor.column;
        from = anchor.offset;
    }
    for (size_t i = from; at.line && i < offset && source->value[i]; i++)
        at.column += (source->value[i] & 0xC0) != 0x80;
    return at;
}
