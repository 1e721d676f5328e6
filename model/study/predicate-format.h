/* Text formats of predicates: the exact syntax of --where and of saved studies, and a short display label. */
#pragma once

#include "model/data/selection.h"

/* Parses DIM=VALUE,… or DIM=LOW..HIGH. "|" separates several dimensions and "*" matches any value:
 * "opcode|severity=add|sdc,ld|*". A comma inside brackets or after a backslash is not a separator. If @source
 * is a sidebar filter, @text must name only its partition dimension. */
WgPredicate *wg_predicate_parse (const char *source, const char *text, GError **error);

/* Serializes @predicate in the syntax of wg_predicate_parse(). */
char *wg_predicate_to_text (const WgPredicate *predicate);

/* Returns a label such as "kernel: matmul<1>", for a filter chip or a caption. */
char *wg_predicate_format_label (const WgPredicate *predicate);
/* If @sdc_label is not NULL, it is the label of the severity SDC. */
char *wg_predicate_format_label_full (const WgPredicate *predicate, const char *sdc_label);
