/* Joins the lines of a CSV record that has line breaks in quoted cells. */
#pragma once

#include "model/parse/text/line-reader.h"

typedef enum
{
  WG_RECORD_SINGLE_LINE, /* also if a quote is not closed by a valid cell end */
  WG_RECORD_JOINED,
  WG_RECORD_INCOMPLETE, /* the text ends inside a quoted cell */
} WgRecordKind;

/* Examines the record at the start of @text, which consists of complete lines. For WG_RECORD_JOINED, stores
 * it in @record with a space for each line break, sets *@n_lines, and advances @text past it. */
WgRecordKind wg_block_join_record (WgSpan *text, GString *record, guint *n_lines);

/* Like wg_block_read_line(), for a record. @line may point into @buffer. Returns the line count; 0 if @text
 * is empty. */
guint wg_block_read_record (WgSpan *text, GString *buffer, WgSpan *line);

/* Like wg_line_reader_read_line(), but joins the lines of a CSV record that has quoted line breaks. */
gboolean wg_line_reader_read_record (WgLineReader *line_reader, WgSpan *line);
