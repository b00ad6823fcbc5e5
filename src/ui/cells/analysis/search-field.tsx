import type { ReactElement } from 'react';
import { TextField } from '../../controls';

export function SearchField({ value, onChange }: { value: string; onChange: (search: string) => void }): ReactElement {
  return (
    <TextField
      hideLabel
      type="search"
      label="Search"
      placeholder="Search the sentences"
      value={value}
      onChange={onChange}
    />
  );
}
