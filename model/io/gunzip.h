/* Decompresses gzip data with any number of members. GZlibDecompressor stops after the first member, and the
 * simulator writes one member per sample. libarchive is not used for gzip, because it does not verify the
 * checksum: a corrupt file would give wrong numbers. */
#pragma once

#include <gio/gio.h>

GConverter *wg_gunzip_new (void);
