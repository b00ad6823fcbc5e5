const DATASET = 'https://huggingface.co/datasets/nyu-mll/glue';
/** Pinned, so that everyone who clicks gets the same pairs. */
const REVISION = 'bcdcba79d07bc864c1c254ccfcedcce55bcc9a8c';

const urlOf = (split: string): string => `${DATASET}/resolve/${REVISION}/mrpc/${split}-00000-of-00001.parquet`;

/** The Microsoft Research Paraphrase Corpus as GLUE splits it. It may not be shipped, so the user fetches it. */
export const MRPC = {
  urls: { train: urlOf('train'), dev: urlOf('validation'), test: urlOf('test') },
  page: DATASET,
  terms:
    'Microsoft Research Paraphrase Corpus (Dolan, Quirk and Brockett 2004), as split by GLUE (Wang et al. 2018). ' +
    "For non-commercial use only, under Microsoft's licence.",
};
