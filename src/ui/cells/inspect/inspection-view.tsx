import { memo, type ReactElement, useMemo, useState } from 'react';
import { contributionRange } from '../../../figures/inspect/levels';
import type { Pointer } from '../../../figures/inspect/links';
import type { LevelName } from '../../../models/explanation';
import type { Inspection } from '../../../notebook/cells/inspect';
import { InTurn } from '../../figures/in-turn';
import { LevelSection } from './level-section';
import { LexicalSection } from './lexical-section';
import { SequenceSection } from './sequence-section';
import { VerdictSection } from './verdict-section';

interface InspectionViewProps {
  inspection: Inspection;
  /** One for each side. */
  names: string[];
}

/** A column for each run. Pointing at a level of one also lights the same place in the other. */
export const InspectionView = memo(function InspectionView({ inspection, names }: InspectionViewProps): ReactElement[] {
  const { sides, found } = inspection;
  const [pointed, setPointed] = useState<{ level: LevelName; pointer: Pointer } | null>(null);
  const ranges = useMemo(() => {
    const levels = sides.flatMap(({ explanation }) => explanation.levels ?? []);
    return new Map(levels.map(({ name }) => [name, contributionRange(levels.filter((other) => other.name === name))]));
  }, [sides]);

  return sides.map((side, index) => (
    <div key={index} className="inspected-run">
      <VerdictSection side={side} name={names[index]} found={found} />
      {side.explanation.levels?.map((level) => (
        <InTurn key={level.name}>
          <LevelSection
            explanation={side.explanation}
            level={level}
            range={ranges.get(level.name)}
            pointer={pointed?.level === level.name ? pointed.pointer : null}
            onPoint={setPointed}
          />
        </InTurn>
      ))}
      <LexicalSection explanation={side.explanation} />
      <SequenceSection explanation={side.explanation} />
    </div>
  ));
});
