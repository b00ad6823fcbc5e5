import { type FileMetaData, parquetMetadata, parquetReadObjects } from 'hyparquet';
import { isInputError } from '../../base/errors';
import { damaged } from '../files/inflate';
import { checkFileSize, checkRowCount } from '../limits';
import type { Reading } from '../reading';
import { tableOfRecords } from './records';
import type { Table } from './table';

export async function readParquet(bytes: Uint8Array, reading: Reading): Promise<Table> {
  const values = await readRows(new Uint8Array(bytes).buffer, reading.name).catch((error: unknown) => {
    throw isInputError(error) ? error : damaged(reading.name, 'Parquet');
  });
  return tableOfRecords(
    values.map((value, index) => ({ line: index + 1, value })),
    reading,
  );
}

async function readRows(file: ArrayBuffer, name: string): Promise<Record<string, unknown>[]> {
  const metadata = parquetMetadata(file);
  const chunks = metadata.row_groups.flatMap((group) => group.columns.map((column) => column.meta_data));
  checkRowCount(name, Number(metadata.num_rows));
  checkFileSize(
    name,
    chunks.reduce((sum, chunk) => sum + Number(chunk?.total_uncompressed_size ?? 0), 0),
  );
  const isBuiltIn = chunks.every((chunk) => chunk?.codec === 'SNAPPY' || chunk?.codec === 'UNCOMPRESSED');
  const compressors = isBuiltIn ? undefined : (await import('hyparquet-compressors')).compressors;
  const rows = await parquetReadObjects({ file, metadata, compressors });
  if (rows.length !== Number(metadata.num_rows)) throw damaged(name, 'Parquet');
  shortenFloats(rows, metadata);
  return rows;
}

/** A score of 3.8 stored as float32 would otherwise read as 3.799999952316284. */
function shortenFloats(rows: Record<string, unknown>[], metadata: FileMetaData): void {
  for (const { name } of metadata.schema.filter((element) => element.type === 'FLOAT')) {
    for (const row of rows) {
      const value = row[name];
      if (typeof value === 'number') row[name] = Number(value.toPrecision(7));
    }
  }
}
