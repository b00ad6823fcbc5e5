import { type ReactElement, type ReactNode, useId } from 'react';
import './figures.css';

interface FigureFrameProps {
  title: string;
  caption?: ReactNode;
  actions: ReactNode;
  children: ReactNode;
}

export function FigureFrame({ title, caption, actions, children }: FigureFrameProps): ReactElement {
  const id = useId();
  return (
    <figure className="figure" aria-labelledby={id}>
      <figcaption>
        <span id={id}>{title}</span>
        {actions}
      </figcaption>
      {children}
      {caption && <p className="muted small">{caption}</p>}
    </figure>
  );
}
