import type { SentencePair } from './dataset';

export interface ProbePair extends SentencePair {
  /** 1 where the change keeps the meaning. */
  label: 0 | 1;
}

export interface ProbeSuite {
  kind: string;
  title: string;
  pairs: ProbePair[];
}

function same(first: string, second: string): ProbePair {
  return { first, second, label: 1 };
}

function different(first: string, second: string): ProbePair {
  return { first, second, label: 0 };
}

/**
 * Minimal pairs for the kinds of change that Bizzoni and Lappin (2017) examine, model-written and model-labelled.
 * Every suite has six pairs of each label, so a model that always gives one answer passes half.
 */
export const PROBE_SUITES: readonly ProbeSuite[] = [
  {
    kind: 'negation',
    title: 'Negation',
    pairs: [
      different('The company will raise its prices.', 'The company will not raise its prices.'),
      different('She has visited the island.', 'She has never visited the island.'),
      different('Somebody answered the telephone.', 'Nobody answered the telephone.'),
      different('He left with his passport.', 'He left without his passport.'),
      different('The police found evidence of fraud.', 'The police found no evidence of fraud.'),
      different('The rumour is not false.', 'The rumour is false.'),
      same('The door is not open.', 'The door is closed.'),
      same('The soldier is still alive.', 'The soldier is not dead.'),
      same('We did not see anyone.', 'We saw nobody.'),
      same('She never tells the truth.', 'She always lies.'),
      same('The plan is impossible.', 'The plan is not possible.'),
      same('They have no children.', 'They do not have any children.'),
    ],
  },
  {
    kind: 'subject-object-swap',
    title: 'Subject–object swap',
    pairs: [
      different('The dog chased the boy.', 'The boy chased the dog.'),
      different('The bank sued the contractor.', 'The contractor sued the bank.'),
      different('Brazil defeated Italy in the final.', 'Italy defeated Brazil in the final.'),
      different('The teacher thanked the student.', 'The student thanked the teacher.'),
      different('Snow covered the branches.', 'The branches covered the snow.'),
      different('My sister owes the landlord money.', 'The landlord owes my sister money.'),
      same('Anna married David in June.', 'David married Anna in June.'),
      same('Spain borders Portugal.', 'Portugal borders Spain.'),
      same('The president met the ambassador.', 'The ambassador met the president.'),
      same('The copy matches the original.', 'The original matches the copy.'),
      same('The bus collided with the truck.', 'The truck collided with the bus.'),
      same('The lawyer shook hands with the witness.', 'The witness shook hands with the lawyer.'),
    ],
  },
  {
    kind: 'active-passive',
    title: 'Active–passive',
    pairs: [
      same('The nurse called the doctor.', 'The doctor was called by the nurse.'),
      same('A storm destroyed the harbour.', 'The harbour was destroyed by a storm.'),
      same('The mayor was criticised by the editor.', 'The editor criticised the mayor.'),
      same('A rival will buy the airline.', 'The airline will be bought by a rival.'),
      same('The wolves are following the hunters.', 'The hunters are being followed by the wolves.'),
      same('The girl has been rescued by a sailor.', 'A sailor has rescued the girl.'),
      different('The nurse called the doctor.', 'The nurse was called by the doctor.'),
      different('The guard attacked the prisoner.', 'The guard was attacked by the prisoner.'),
      different('The mayor was criticised by the editor.', 'The mayor criticised the editor.'),
      different('A rival will buy the airline.', 'A rival will be bought by the airline.'),
      different('The wolves are following the hunters.', 'The wolves are being followed by the hunters.'),
      different('The girl has been rescued by a sailor.', 'The girl has rescued a sailor.'),
    ],
  },
  {
    kind: 'loose-paraphrase',
    title: 'Loose paraphrase',
    pairs: [
      same('The factory dismissed many workers.', 'A lot of people at the plant lost their jobs.'),
      same('I cannot afford this coat.', 'This coat costs more than I can pay.'),
      same('The lecture bored everyone.', 'Nobody found the talk interesting.'),
      same('It rained heavily all night.', 'The downpour lasted until morning.'),
      same('She speaks French fluently.', 'Her French is excellent.'),
      same('The old king passed away.', 'Death came for the aged monarch.'),
      different('The factory dismissed many workers.', 'A lot of people at the plant asked for a raise.'),
      different('I cannot afford this coat.', 'This coat is warmer than I need.'),
      different('The lecture bored everyone.', 'Nobody could find the room for the talk.'),
      different('It rained heavily all night.', 'The fog lasted until morning.'),
      different('She speaks French fluently.', 'Her husband is French.'),
      different('The old king passed away.', 'Visitors came for the aged monarch.'),
    ],
  },
  {
    kind: 'time',
    title: 'Time',
    pairs: [
      different('He ate before he swam.', 'He ate after he swam.'),
      different('The ship arrived yesterday.', 'The ship arrives tomorrow.'),
      different('She used to live in Rome.', 'She is going to live in Rome.'),
      different('The shop opens in the morning.', 'The shop opens in the evening.'),
      different('The strike lasted two days.', 'The strike lasted two years.'),
      different('The road is closed until Monday.', 'The road is closed from Monday.'),
      same('He ate before he swam.', 'He swam after he ate.'),
      same('The meeting starts at noon.', 'The meeting starts at midday.'),
      same('She used to live in Rome.', 'She once lived in Rome.'),
      same('The festival is held every year.', 'The festival is held annually.'),
      same('The strike lasted seven days.', 'The strike lasted a week.'),
      same('After the bell rang, the class left.', 'The class left after the bell rang.'),
    ],
  },
  {
    kind: 'antonymy',
    title: 'Antonymy',
    pairs: [
      different('The soup is hot.', 'The soup is cold.'),
      different('Profits rose last quarter.', 'Profits fell last quarter.'),
      different('The jury found him guilty.', 'The jury found him innocent.'),
      different('The board accepted the offer.', 'The board rejected the offer.'),
      different('Tom is older than his cousin.', 'Tom is younger than his cousin.'),
      different('We bought the farm.', 'We sold the farm.'),
      same('Tom is older than his cousin.', 'His cousin is younger than Tom.'),
      same('We bought the farm from them.', 'They sold the farm to us.'),
      same('The train is faster than the bus.', 'The bus is slower than the train.'),
      same('Leeds won against Chelsea.', 'Chelsea lost against Leeds.'),
      same('She lent her brother a ladder.', 'Her brother borrowed a ladder from her.'),
      same('The glass is half full.', 'The glass is half empty.'),
    ],
  },
  {
    kind: 'space',
    title: 'Space',
    pairs: [
      different('The cat is on the table.', 'The cat is under the table.'),
      different('The children are inside the tent.', 'The children are outside the tent.'),
      different('We flew from Paris to Cairo.', 'We flew to Paris from Cairo.'),
      different('The village lies north of the lake.', 'The village lies south of the lake.'),
      different('She walked towards the fire.', 'She walked away from the fire.'),
      different('The garden is behind the house.', 'The house is behind the garden.'),
      same('The lamp is above the desk.', 'The desk is below the lamp.'),
      same('The children are inside the tent.', 'The children are in the tent.'),
      same('We flew from Paris to Cairo.', 'We flew to Cairo from Paris.'),
      same('The village lies north of the lake.', 'The lake lies south of the village.'),
      same('The bakery is next to the bank.', 'The bank is next to the bakery.'),
      same('The key is under the mat.', 'The key is beneath the mat.'),
    ],
  },
];
