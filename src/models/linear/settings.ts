import { z } from 'zod';

/** The settings that every linear model has. */
export function linearSettings(useScores: boolean) {
  return {
    penalty: z.number().min(1e-4).max(1e6).nullable().default(null).meta({
      title: 'L2 penalty',
      description:
        'Against the summed loss. Leave it empty to choose it by cross-validation inside the training pairs.',
    }),
    useScores: z.boolean().default(useScores).meta({
      title: 'Train on graded scores',
      description: 'Where the pairs have graded scores, fit those, rescaled to 0–1, instead of the labels.',
    }),
    cutoff: z.number().nullable().default(null).meta({
      title: 'Cut-off',
      description:
        'The logit above which a pair is labelled 1. Leave it empty for 0, or where the scores change label.',
    }),
    epochs: z.int().min(0).max(1000).default(4).meta({
      title: 'Epochs',
      description: 'Rounds of up to 25 L-BFGS iterations. The loss is convex, so the last round is the result.',
    }),
  };
}

export type LinearSettings = z.infer<z.ZodObject<ReturnType<typeof linearSettings>>>;
