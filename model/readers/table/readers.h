/* Tables with user-defined columns. One reader reads CSV; the others convert their syntax to CSV. */
#pragma once

#include "model/readers/reader.h"

/* The format of a Markdown file that has paragraphs besides its tables. */
#define WG_MARKDOWN_DOCUMENT_FORMAT "markdown-document"
#define WG_NVBENCH_FORMAT "nvbench"

extern const WgReader wg_table_reader, wg_xlsx_reader, wg_markdown_reader, wg_json_lines_reader,
    wg_json_array_reader, wg_aligned_text_reader, wg_google_benchmark_json_reader,
    wg_google_benchmark_text_reader;
