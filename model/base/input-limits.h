/* Input size limits, documented for users in docs/formats.md. */
#pragma once

#define WG_MAX_FILE_BYTES ((gint64) 8 << 30)
#define WG_MAX_DECOMPRESSION_RATIO 200 /* applies to gzip output larger than WG_RATIO_CHECK_MIN_BYTES */
#define WG_RATIO_CHECK_MIN_BYTES ((gint64) 32 << 20)
#define WG_MAX_LINE_BYTES ((gsize) 32 << 20)
#define WG_MAX_LISTING_BYTES ((gsize) 256 << 20)
#define WG_MAX_MESSAGE_BYTES (1U << 30) /* one module or result of a binary report */
#define WG_MAX_LINE_TABLE_ROWS 20000000U
#define WG_MAX_FILES 50000U
#define WG_MAX_RECORDS 200000000U
#define WG_MAX_COLUMNS 8192U
#define WG_MAX_VALUES ((guint64) 1 << 29) /* records x metrics in one table */
#define WG_MAX_NAME_BYTES 65536U
#define WG_MAX_TEMPLATE_DEPTH 256U
