export const poolQuestions = {};
