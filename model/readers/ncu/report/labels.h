/* The labels that the sections of a report give to metrics. */
#pragma once

#include "model/data/table.h"
#include "model/parse/protobuf.h"

typedef struct WgNcuLabels WgNcuLabels;

WgNcuLabels *wg_ncu_labels_new (void);
void wg_ncu_labels_free (WgNcuLabels *labels);

/* Every result repeats its sections. Only the first with each ID is read. */
void wg_ncu_labels_read_section (WgNcuLabels *labels, WgProtobufMessage section);

/* Names the columns of @launches as the details page does. A raw name becomes the alias. A text metric,
 * which is a dimension, is repeated under its label. */
void wg_ncu_labels_apply (const WgNcuLabels *labels, WgTable *launches);

/* Returns the label of the per-instruction metric @raw_name on the source page, or NULL. */
const char *wg_ncu_labels_find_source_label (const WgNcuLabels *labels, const char *raw_name);
/* Returns the label of the sampled metric @raw_name on a timeline, or NULL. */
const char *wg_ncu_labels_find_series_label (const WgNcuLabels *labels, const char *raw_name);
