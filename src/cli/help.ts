export const HELP = `Cutoff: precision and recall of a classifier's prediction file.

Usage
  cutoff evaluate FILE          the metrics of each model in the file
  cutoff compare FILE...        the first model against each other one
  cutoff check [FILE...]        a gate for CI; with no file, every min and max in cutoff.json
  cutoff curve FILE             every operating point, as CSV
  cutoff report FILE... -o OUT  one self-contained HTML page

Reading (inferred where not given)
  --truth COL                 the column of true labels
  --score COL                 a column of scores (repeatable)
  --predicted COL             a column of predicted labels (repeatable)
  --positive LABEL            the positive class; with several, that class against the rest
  --lower-is-positive         flag scores at or below the threshold
  --labels FILE               a second file that holds the truth
  --id COL                    the column that pairs the rows of two files
  --weight COL                each row's weight
  --count COL                 how many rows each line stands for
  --where COL=VALUE           keep only these rows; COL!=VALUE drops them (repeatable)
  --memory-limit MB           for one file's columns (default: half of memory, at most 4096)

Deciding
  --threshold X               flag scores at or above X
  --goal GOAL                 find the threshold: f1, f2, f0.5, precision=P, recall=R, fpr=F, top=K,
                              or cost=A:B for A a false positive and B a false negative
  --confidence 0.95           meet a precision or recall goal on new data that often
  --tune-on FILE              meet the goal on a validation file, and apply that threshold here
  --prevalence P              also give the precision that this share of positives would mean

Checking
  --min METRIC=VALUE          fail below this, as in f1=0.8 or classes.cat.recall=0.9 (repeatable)
  --max METRIC=VALUE          fail above this (repeatable)
  --base FILE                 fail if worse than this file, or if its rows are others
  --base-ref GIT_REF          the same, against the file as it is at a git ref

Output
  -o, --output OUT            where the report goes
  --rows N                    put the N most confident rows of each cell in the report
  --json                      one JSON document on standard output
  --top K                     precision at K; with several classes, top-K accuracy (repeatable)
  --slice COL                 the metrics of each group of a column (repeatable)
  --help, --version

Exit status: 0 done; 1 a check failed or a goal is out of reach; 2 the input or the call is wrong.`;
