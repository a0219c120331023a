export const sourceQuestions = {};
