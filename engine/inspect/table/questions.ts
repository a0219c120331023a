export const tableQuestions = {};
