import { memo, type ReactElement, useId } from 'react';
import { inkColour, NEGATIVE, POSITIVE } from '../../../figures/colours';
import type { RankedMap } from '../../../figures/inspect/levels';
import { digitsFor, formatSigned } from '../../../figures/numbers';
import { usePalette } from '../../figures/use-palette';
import { CellCanvas } from './cell-canvas';

interface MapStripProps {
  levelName: string;
  maps: RankedMap[];
  chosen: number;
  onChoose: (index: number) => void;
}

export const MapStrip = memo(function MapStrip({ levelName, maps, chosen, onChoose }: MapStripProps): ReactElement {
  const [group, palette] = [useId(), usePalette()];
  const largest = Math.abs(maps[0].contribution) || 1;
  const digits = Math.min(5, digitsFor(largest));
  return (
    <div className="map-strip" role="radiogroup" aria-label={`Maps of level ${levelName}, largest contribution first`}>
      {maps.map(({ index, map, contribution }) => (
        <label key={index} title={`Map ${index + 1}`}>
          <input
            type="radio"
            name={group}
            aria-label={`Map ${index + 1}, ${formatSigned(contribution, digits)}`}
            checked={index === chosen}
            onChange={() => onChoose(index)}
          />
          <CellCanvas {...map.similarity} scale="sequential" range={[0, 1]} />
          <i
            style={{
              width: `${(100 * Math.abs(contribution)) / largest}%`,
              background: inkColour(contribution < 0 ? NEGATIVE : POSITIVE, palette),
            }}
          />
          {formatSigned(contribution, digits)}
        </label>
      ))}
    </div>
  );
});
