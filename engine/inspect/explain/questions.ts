export const explainQuestions = {};
