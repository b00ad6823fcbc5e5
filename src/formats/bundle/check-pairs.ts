import type { SentencePair } from '../../data/dataset';

/** Model-written, to reach the places where two implementations could part: each has its purpose. */
const PAIRS: [first: string, second: string][] = [
  // Plain text
  ['The council approved the new bridge on Monday.', 'On Monday the new bridge was approved by the council.'],
  ['She did not sign the contract.', 'She signed the contract.'],
  ['The dog chased the postman.', 'The postman chased the dog.'],
  ['Prices rose sharply in spring.', 'A violin has four strings.'],
  ['Rain is expected tonight.', 'Rain is expected tonight.'],
  // Lengths and ties
  ['Yes', 'No'],
  ['Go.', 'It would be best for everyone if you left the building before the inspectors arrive this afternoon.'],
  ['very very very very good', 'good good very good'],
  [
    'After a winter in which the harbour froze twice and the ferry stayed in dock for weeks, the island council, ' +
      'which had long argued about the cost, voted to build a causeway, to repair the old pier, to buy a second boat ' +
      'for the doctor, and to ask the mainland for help with the fuel bills of the families who had stayed behind.',
    'The hard winter led the island to vote for a causeway and other works.',
  ],
  // Numbers and punctuation
  ['Shares fell 3.5% to $1,204.75 in 2019.', 'In 2019, shares lost 3.5 percent, closing at $1,204.70.'],
  ['He said, "It\'s over" -- and left...', 'He said it’s “over” — and left…'],
  // Unknown words
  ['Zorblat and Quinthavo frimbled the snarwick.', 'The snarwick was frimbled by Quinthavo.'],
  ['The constructor calls toString on __proto__.', '<b>valueOf</b> =SUM(A1) is null'],
  // Normalisation and case
  ['The ﬁnal ｓｃｏｒｅ was ２½.', 'THE FINAL SCORE WAS 2.5'],
  ['Le cafe\u0301 de la Straße est fermé.', 'İstanbul’daki café\u00a0kapalı\u200b.'],
  // Other scripts
  ['Поезд прибыл вовремя.', 'Ο ΔΡΟΜΟΣ είναι κλειστός.'],
  ['今天天气很好。', '今日はとても天気がいいです。'],
  ['วันนี้อากาศดี ๒๕ องศา', '오늘 날씨가 좋다'],
  ['وصل القطار في الساعة ٣٫٥', 'रेलगाड़ी समय पर आई।'],
  ['Great work 👍🏽 on 𠮷野家!', 'Good job 👍'],
];

export const CHECK_PAIRS: SentencePair[] = PAIRS.map(([first, second]) => ({ first, second }));
