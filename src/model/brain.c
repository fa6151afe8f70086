#include "model/brain.h"

const char *const larch_hook_names[HOOK_COUNT] = {"_failureIf", "_successIf", "_skipIf", "_while",
                                                  "_onSuccess", "_onFailure", "_post",   "_onHalted"};

position larch_position_from(const attribute *source, size_t from, position at, size_t offset) {
    size_t low = 0, high = arrlenu(source->anchors);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (source->anchors[middle].offset <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    if (low && source->anchors[low - 1].offset >= from) {
        text_anchor anchor = source->anchors[low - 1];
        at.line = anchor.line;
        at.column = anchor.column;
        from = anchor.offset;
    }
    for (size_t i = from; at.line && i < offset && source->value[i]; i++)
        at.column += (source->value[i] & 0xC0) != 0x80;
    return at;
}

position larch_position_in(const attribute *source, size_t offset) {
    return larch_position_from(source, 0, source->value_at, offset);
}

tree_node **larch_enabled_children(const tree_node *parent) {
    tree_node **all = parent->children, **enabled = NULL;
    size_t count = arrlenu(all), first_disabled = 0;
    while (first_disabled < count && !all[first_disabled]->disabled) first_disabled++;
    if (first_disabled == count) return all;
    for (size_t i = 0; i < count; i++)
        if (!all[i]->disabled) arrput(enabled, all[i]);
    return enabled;
}
