/* The entries of a <TreeNodesModel>. */
#ifndef LARCH_FORMATS_GROOT_MODEL_WRITER_H
#define LARCH_FORMATS_GROOT_MODEL_WRITER_H

#include "formats/groot/xml_text.h"

/* `extras` are what the reader has kept of the entry, or null. */
void larch_write_node_model(xml_text *out, const larch_node_def *def, const attribute *extras);
void larch_write_subtree_model(xml_text *out, const char *name, const larch_port_def *ports, const attribute *extras);

/* Opens <root>, after the XML declaration and the comments that were before it. */
void larch_open_groot_root(xml_text *out, const attribute *extras);

#endif
