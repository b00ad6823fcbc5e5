import type { ReactElement, ReactNode } from 'react';
import { Tabs as AriaTabs, Tab, TabList, TabPanel } from 'react-aria-components';

interface TabsProps {
  label: string;
  /** Only the chosen tab's content is mounted. */
  tabs: readonly { id: string; label: string; content: ReactNode }[];
  /** Leave both out to let the tabs keep their own state. */
  value?: string;
  onChange?: (id: string) => void;
}

export function Tabs({ label, tabs, value, onChange }: TabsProps): ReactElement {
  return (
    <AriaTabs className="stack" selectedKey={value} onSelectionChange={(key) => onChange?.(String(key))}>
      <TabList className="segmented" aria-label={label}>
        {tabs.map((tab) => (
          <Tab key={tab.id} id={tab.id} className="segment">
            {tab.label}
          </Tab>
        ))}
      </TabList>
      {tabs.map((tab) => (
        <TabPanel key={tab.id} id={tab.id} className="stack">
          {tab.content}
        </TabPanel>
      ))}
    </AriaTabs>
  );
}
